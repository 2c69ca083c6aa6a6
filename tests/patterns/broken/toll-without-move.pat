group bootstrap

toll Idea {
    cost +3
}
