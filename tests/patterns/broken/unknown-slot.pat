group bootstrap

plan Idea cost 20 {
    check in checks
    play check
    say "{chek} wins"
}
