group bootstrap

/// Two of their men on one line with a slider of ours, which attacks the first.
pattern Lineup(slider: ManSq, front: ManSq, back: ManSq) {
    slider in us & sliders
    front in attacks(slider) & them
    back in next_behind(slider, front) & them
}

/// A man that cannot leave its line without exposing the king, or something that we would gladly take.
pattern Pin(pinner: ManSq, man: ManSq, shielded: ManSq) {
    Lineup(pinner, man, shielded)
    value(shielded) > value(man) or shielded in loose and value(shielded) == value(man)
    value(shielded) > value(pinner) or shielded in loose
}

/// Their men that are pinned, to the king or to anything else.
define tied = gather man { Pin(_, man, _) }
