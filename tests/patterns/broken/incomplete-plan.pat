group bootstrap

plan Idea {
    m in checks
}
