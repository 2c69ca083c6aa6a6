group bootstrap

pattern Idea(m: Move) {
    m in checks from kinghts
    m.form in us
    Chek(m, guard), guard in them
}

pattern Check(m: Move) {
    m in checks
}
