function __kryopp_words
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l current (commandline --current-token --cut-at-cursor)
    $words[1] --complete $words[2..] "$current" 2>/dev/null
end
complete --command kryopp --condition 'count (__kryopp_words) >/dev/null' --no-files --arguments '(__kryopp_words)'
