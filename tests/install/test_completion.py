"""The installed completion, as Bash uses it."""


def test_bash_completes_an_option_value(make, run, tmp_path):
    make("install", f"DESTDIR={tmp_path}", "PREFIX=/opt")
    script = """
        source "$0/opt/share/bash-completion/completions/gftune"
        COMP_WORDS=(gftune run fold --bind "") COMP_CWORD=4
        _gftune "$0/opt/bin/gftune"
        echo "${COMPREPLY[@]}"
    """
    assert run("bash", "-c", script, tmp_path) == "top low\n"
