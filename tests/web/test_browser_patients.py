"""The Patients page in a real browser."""

import pytest

pytestmark = pytest.mark.heavy


def test_patients_are_listed_and_their_evidence_opened(serve, project, root, visit, expect):
    api = serve(project)
    api.upload("corpus", "patients.csv", (root / "examples/patients.csv").read_bytes())
    page = visit(api.server.link)
    page.click("nav >> text=Patients")
    page.fill("[name=condition]", "I50")
    page.press("[name=condition]", "Enter")
    expect(page.locator(".patients tbody tr")).to_have_count(15)
    page.click("[data-tab=review]")
    expect(page.locator(".patients h3").first).to_contain_text("P004 · To review · Only suspected")
    page.click(".patients mark.suspicion")
    expect(page.locator("#why .headword")).to_contain_text("心不全")
