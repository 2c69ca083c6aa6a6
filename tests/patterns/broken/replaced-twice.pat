group bootstrap

pattern Idea(m: Move) {
    m in checks
}

replace pattern Idea(m: Move) { m in captures }

replace pattern Idea(m: Move) { m in captures }
