group bootstrap

define ours = us

patern Idea(m: Move) {
    m in checks
}

defense Run cost 5 {
    Idea(m), play m
}
