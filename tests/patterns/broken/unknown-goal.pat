group bootstrap

plan Idea cost 20 {
    m in checks
    play m
    otherwise: TryToFork(m)
}
