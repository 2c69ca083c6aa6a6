group bootstrap

pattern Idea(m: Move) {
    m in checks
}

pattern Idea(m: Move) {
    m in captures
}

define Idea = us
