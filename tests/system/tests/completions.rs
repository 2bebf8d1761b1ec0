//! What each shell offers, in a folder that has one file.

use std::fs;

use kit::firmware::{nimrom, succeed, tool};

const BASH: &str = r#"source .script; read -ra COMP_WORDS <<<"$1."; COMP_WORDS[-1]=${COMP_WORDS[-1]%.}
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _nimrom nimrom "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[@]}""#;
const FISH: &str = "source .script; complete --do-complete $argv[-1] | cut -f1";
/// zsh completes only at a terminal. There the key `%` lists the choices, and ends the shell.
const ZSH: &str = r#"zmodload zsh/zpty; zpty shell zsh -f -i
    zpty -w shell 'autoload compinit; compinit -uD; source ./.script'
    zpty -w shell 'list() { zle list-choices; zle -R; exit }; zle -N list; bindkey % list'
    zpty -w shell "$1%"; while zpty -r shell line; do print -r -- $line; done"#;

#[test]
fn each_shell_offers_a_commands_own_words_and_no_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cases.txt"), "").unwrap();
    for (shell, script) in [("bash", BASH), ("fish", FISH), ("zsh", ZSH)] {
        fs::write(folder.path().join(".script"), succeed(nimrom().args(["completions", shell])))
            .unwrap();
        for (typed, words) in [
            ("nimrom gru", &["grundy"][..]),
            ("nimrom play --le", &["--level"]),
            ("nimrom win --game ", &["kayles", "dawsons-chess", "nim"]),
            ("nimrom export ", &["c", "python"]),
            ("nimrom export c --game ", &["kayles"]),
            ("nimrom judge ", &["summer", "checkers"]),
        ] {
            let mut complete = tool("timeout");
            complete
                .args(["30", shell, "-c", script, shell, typed])
                .env("HOME", folder.path().join(".home"));
            let offered = succeed(complete.env("TERM", "dumb").current_dir(&folder));
            let has = |word: &&str| offered.split_whitespace().any(|other| other == *word);
            assert!(words.iter().all(has) && !has(&"cases.txt"), "{shell}, {typed:?}: {offered}");
        }
    }
}
