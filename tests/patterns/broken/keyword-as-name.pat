group bootstrap

pattern Idea(m: Move) {
    let all = us
}

define checks = us
