group bootstrap

pattern Idea(m: Move) {
    m in checks
}

extend pattern Idea(man: ManSq) {
    man in them
}
