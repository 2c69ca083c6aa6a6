group bootstrap

pattern First(m: Move) {
    m in checks

pattern Second(m: Move) {
    First(m), mates(n)
}
