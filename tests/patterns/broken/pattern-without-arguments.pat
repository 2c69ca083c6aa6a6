group bootstrap

pattern Idea(m: Move) {
    m in checks
}

define has_idea = Idea
