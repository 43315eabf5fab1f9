from tests.web.process import Server
from tests.web.visitors import Visitor


def test_after_a_kill_in_the_middle_of_a_prompt_the_same_links_lead_to_it(tmp_path):
    with Server(tmp_path) as server:
        gm_link = server.gm_link
        gm = Visitor.start_table(server.client(), gm_link)
        kade = gm.invite(server.client(), "kade")
        gm.begin_with_players_up()
        kade.act("take_turn")
        kade.act("attack", target="guard-squad", weapon="bullpup-carbine")
        roll = kade.command("Roll", prompt=kade.prompts[0], net="3 successes, 2 advantages")
        assert kade.post(roll).status_code == 204
        before = gm.page(), kade.page()

        server.kill()
        server.start()

        assert server.gm_link == gm_link
        assert (gm.page(), kade.page()) == before
        assert kade.post(roll).status_code == 204
        assert (gm.page(), kade.page()) == before
        assert kade.send("Choose", prompt=kade.prompts[0], choice="done").status_code == 204
        assert gm.send("Undo").status_code == 204
        assert "Guard Squad \u00d74" in kade.page()
