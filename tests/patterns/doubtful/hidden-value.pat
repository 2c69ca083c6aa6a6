define loose = them - attacks(them)
group bootstrap

pattern Idea(m: Move) {
    knight in us & knights
    m in checks from knight
    loose in hits(m)
    any(loose)
}
