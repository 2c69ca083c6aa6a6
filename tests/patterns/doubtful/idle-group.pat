group Mine

plan Idea cost 20 {
    m in checks
    play m
}
