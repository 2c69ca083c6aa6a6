//! The drivers that a search can use.

/// A member of the alpha-beta family.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Driver {
    /// Plain alpha-beta
    AlphaBeta,
    /// Principal variation search: every move but the first is scouted with a zero window
    #[default]
    Pvs,
    /// PVS with typed nodes: scouting starts only once alpha has been raised
    PvsOpen,
    /// MTD(f): zero-window probes, from the last depth's score
    Mtdf,
    /// AB-SSS*: zero-window probes, down from plus infinity
    Sss,
    /// AB-DUAL*: zero-window probes, up from minus infinity
    Dual,
}

impl Driver {
    /// Whether it ever searches a window wider than zero, which aspiration could narrow.
    pub fn can_aspire(self) -> bool {
        matches!(self, Self::AlphaBeta | Self::Pvs | Self::PvsOpen)
    }
}
