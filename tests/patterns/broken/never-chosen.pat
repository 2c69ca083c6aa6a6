group bootstrap

pattern Idea(m: Move) {
    in_check
}
