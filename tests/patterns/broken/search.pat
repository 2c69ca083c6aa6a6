group bootstrap

pattern Idea(m: Move) {
    m in checks
    pass { pass { pass { pass { pass { pass { pass { in_check } } } } } } }
}
