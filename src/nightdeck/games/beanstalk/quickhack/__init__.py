"""Quickhacking: attacks on a Neuroport, made with a cyberdeck."""
