group bootstrap

pattern Surveyor(m: Move) {
    m in checks
}
