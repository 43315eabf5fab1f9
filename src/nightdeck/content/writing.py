from nightdeck.content.catalog_csv import catalog_as_csv as catalog_as_csv
from nightdeck.content.markdown import log_as_markdown as log_as_markdown
