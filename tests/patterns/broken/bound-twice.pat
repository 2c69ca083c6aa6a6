group bootstrap

pattern Idea(m: Move) {
    m in checks
    let m = last
}
