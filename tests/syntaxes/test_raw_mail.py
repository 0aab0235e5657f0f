"""Mail as programs store it, judged by Python's own readers of it."""

import mailbox
from contextlib import closing
from email import message_from_string
from email.message import EmailMessage
from email.policy import SMTP, default
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from justly import Justifier, reflow
from tests.support import tool

BODY = "We came by the early train. From the quay we saw the café, and the boats coming in. " * 4


def message(encoding="8bit", attached=False):
    mail = EmailMessage()
    mail["ARC-Seal"] = "i=1; " + "the seal of the harbour office goes on and on; " * 3
    mail["From"], mail["Subject"] = "ann@example.org", "The boats"
    mail.set_content(BODY, cte=encoding)
    if attached:
        mail.add_alternative(f"<p>{BODY}</p>", subtype="html", cte="8bit")
        mail.add_attachment(BODY, filename="notes.txt", cte="8bit")
        mail.add_attachment(message("quoted-printable"))
    return mail


def parts(mail):
    """Return the headers and the content of each part. Only plain text may change its spaces."""
    found = []
    for part in mail.walk():
        content = part.get_payload(decode=True) or b""
        is_typed = part["Content-Transfer-Encoding"] == "8bit" and not part.get_filename()
        is_plain = is_typed and part.get_content_type() == "text/plain"
        found.append((part.items(), content.split() if is_plain else content))
    return found


@pytest.mark.parametrize("policy", [default, SMTP], ids=["LF", "CRLF"])
@pytest.mark.parametrize("attached", [False, True])
@pytest.mark.parametrize("encoding", ["8bit", "quoted-printable", "base64"])
def test_a_message_has_the_same_parts_afterwards(encoding, attached, policy):
    before = message(encoding, attached).as_bytes(policy=policy).decode()
    after = reflow(before, 40)
    assert parts(message_from_string(after)) == parts(message_from_string(before))
    assert (after != before) == (encoding == "8bit")
    assert reflow(after, 40) == after


def test_what_is_signed_stays():
    text = (
        'Content-Type: multipart/signed; boundary="b"\n\n'
        f"--b\nContent-Type: text/plain\n\n{BODY}\n--b--\n"
    )
    assert reflow(text, 40) == text


@given(st.integers(20, 80), st.integers(1, 500))
def test_a_mailbox_has_the_same_messages_afterwards(tmp_path_factory, width, size):
    folder = tmp_path_factory.mktemp("mail")
    mails = [message(), message("quoted-printable", attached=True), message()]
    envelope = "From MAILER-DAEMON Tue Mar  3 09:00:00 2026\n"
    before = "".join(f"{envelope}{mail.as_bytes().decode()}\n" for mail in mails)
    chunks = (before[start : start + size] for start in range(0, len(before), size))
    after = "".join(Justifier(width).stream(chunks))

    def read(name, text):
        (folder / name).write_bytes(text.encode())
        box = mailbox.mbox(folder / name)
        messages = [(mail.get_from(), parts(mail)) for mail in box]
        box.close()
        return messages

    assert after != before
    assert read("after", after) == read("before", before)


def written_before_the_end(text):
    def chunks():
        yield text
        raise EOFError

    pieces = []
    with pytest.raises(EOFError):
        pieces.extend(Justifier(40).stream(chunks()))
    return "".join(pieces)


def test_a_body_is_set_as_it_arrives():
    written = written_before_the_end(f"MIME-Version: 1.0\n\n{BODY}\n\n")
    assert written.split() == ["MIME-Version:", "1.0", *BODY.split()]


@pytest.mark.parametrize(
    ("encoding", "line"), [("8bit", BODY.strip()), ("base64", "Qm9hdHMh" * 9)], ids=["text", "data"]
)
def test_a_long_body_with_no_blank_lines_is_not_held_whole(encoding, line):
    header, body = f"Content-Transfer-Encoding: {encoding}\n\n", f"{line}\n" * (10**6 // len(line))
    written = written_before_the_end(header + body)
    assert len(written) > len(body) / 2
    assert (header + reflow(body, 40)).startswith(written)


def test_a_typed_memo_is_no_raw_mail():
    assert reflow(f"To: Ann\nFrom: Bob\n\n{BODY}", 30).count("\nFrom ") > 0


def test_prose_that_opens_with_from_is_no_mailbox():
    text = f"From the Evening Post 1921 we have this. {BODY}\n\nFrom there on, {BODY}\n"
    assert max(map(len, reflow(text, 40).splitlines())) == 40


def test_a_mailman_archive_has_the_same_messages_afterwards(tmp_path):
    envelope = "ann at example.org  Tue Mar  3 09:00:00 2026"
    (tmp_path / "box").write_text(
        reflow(f"From {envelope}\nTo: Bob\n\n{BODY}\n\n" * 2, 30), "utf-8"
    )
    with closing(mailbox.mbox(tmp_path / "box")) as box:
        assert [mail.get_from() for mail in box] == [envelope] * 2


ENCODED = message("quoted-printable").as_string().partition("\nFrom:")[2]
FLOWED = (
    " ann@example.org\nContent-Type: text/plain; format=flowed\n\nsweep the \nyard and the\nshed\n"
)


@pytest.mark.parametrize("mail", [ENCODED, FLOWED], ids=["quoted-printable", "flowed"])
@pytest.mark.parametrize(
    "form",
    [
        "From:{}",
        'Content-Type: multipart/digest; boundary="b"\n\n--b\n\nFrom:{}\n--b--\n',
        "Today's topics are below.\n\nFrom:{}\n" + "-" * 30 + "\n",
    ],
    ids=["alone", "in a MIME digest", "in a plain one"],
)
def test_a_body_whose_line_ends_are_encoded_stays(form, mail):
    assert reflow(form.format(mail), 40) == form.format(mail)


def test_prose_is_set_again_below_such_a_message():
    result = reflow(f"Topics\n\nFrom:{FLOWED}\n{'-' * 30}\n\n{BODY}", 50)
    assert max(map(len, result.splitlines())) == 50


def test_a_prefix_chooses_nothing_that_is_encoded():
    mail = message()
    mail.set_content(f"> {BODY}", cte="quoted-printable")
    assert reflow(mail.as_string(), 40, prefix=">") == mail.as_string()


def test_a_signature_in_line_stays_good():
    with TemporaryDirectory() as home:  # a short path, since it will hold a socket
        gpg = ["gpg", "--homedir", home, "--batch", "--passphrase", ""]
        try:
            tool(*gpg, "--quick-gen-key", "ann@example.org", "ed25519", cwd=home)
            signed = tool(*gpg, "--clearsign", cwd=home, given=BODY.encode()).decode()
            result = reflow(f"{BODY}\n\n{signed}", 40)
            tool(*gpg, "--verify", cwd=home, given=result.encode())
        finally:
            tool("gpgconf", "--homedir", home, "--kill", "all", cwd=home)
    assert result.endswith(signed)
    assert not result.startswith(BODY)


def test_a_patch_with_an_empty_line_of_context_still_applies(tmp_path):
    (tmp_path / "a").write_text(f"one\n\n{BODY}\n", "utf-8")
    patch = f"--- a/a\n+++ b/a\n@@ -1,3 +1,3 @@\n one\n\n-{BODY}\n+{BODY}It rained.\n"
    tool("patch", "-p1", cwd=tmp_path, given=reflow(patch, 40).encode())
    assert (tmp_path / "a").read_text("utf-8").endswith("It rained.\n")
