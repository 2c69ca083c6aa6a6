//! The network's inner loop, for AVX2, NEON, WebAssembly's vectors and any processor. All wrap alike on overflow.

#![cfg_attr(
    any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"),
    expect(unsafe_code, reason = "the compiler cannot check which instructions the processor has")
)]

use super::layout::{HIDDEN, UNIT};

/// One input's weights, each an `i8`.
pub(super) type Row = [u8; HIDDEN];

/// A number for each hidden unit.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Units(pub(super) [i16; HIDDEN]);

#[derive(Clone, Copy)]
pub(super) struct Change {
    pub(super) added: &'static Row,
    pub(super) removed: &'static Row,
}

impl Change {
    pub(super) const fn none(zeros: &'static Row) -> Self {
        Self { added: zeros, removed: zeros }
    }
}

/// One of the paths, which this processor is known to have.
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    has_vectors: bool,
}

impl Kernel {
    #[cfg(test)]
    pub(super) const PORTABLE: Self = Self { has_vectors: false };

    pub(super) fn best() -> Self {
        Self {
            has_vectors: cfg_select! {
                target_arch = "x86_64" => is_x86_feature_detected!("avx2"),
                target_arch = "aarch64" => std::arch::is_aarch64_feature_detected!("neon"),
                _ => cfg!(target_feature = "simd128"),
            },
        }
    }

    /// Applies the changes to the units. Gives the sum of each unit, clipped and squared, times its weight.
    #[inline]
    pub(super) fn update(self, units: &mut Units, changes: &[Change], weights: &Units) -> i32 {
        if self.has_vectors {
            // SAFETY: `best` has found that the processor has these instructions.
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            return unsafe { vectors(units, changes, weights) };
            #[cfg(target_feature = "simd128")]
            return vectors(units, changes, weights);
        }
        portable(units, changes, weights)
    }
}

fn portable(units: &mut Units, changes: &[Change], weights: &Units) -> i32 {
    for Change { added, removed } in changes {
        for ((unit, &added), &removed) in units.0.iter_mut().zip(*added).zip(*removed) {
            *unit = unit.wrapping_add(i16::from(added as i8) - i16::from(removed as i8));
        }
    }
    let weighed = |(&unit, &weight): (&i16, &i16)| {
        let clipped = unit.clamp(0, UNIT);
        i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped)
    };
    units.0.iter().zip(&weights.0).map(weighed).fold(0, i32::wrapping_add)
}

/// The units that stay in registers while every change is applied.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
const TILE: usize = HIDDEN / 2;

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn vectors(units: &mut Units, changes: &[Change], weights: &Units) -> i32 {
    use std::arch::x86_64::*;
    use std::mem::transmute;
    const LANES: usize = 16;
    // SAFETY: any bits of the right size make a vector, or an array of integers.
    let load = |numbers: &[i16; LANES]| unsafe { transmute::<[i16; LANES], __m256i>(*numbers) };
    let widen =
        |bytes: &[u8; LANES]| _mm256_cvtepi8_epi16(unsafe { transmute::<[u8; LANES], __m128i>(*bytes) });
    let store = |to: &mut [i16; LANES], from| *to = unsafe { transmute::<__m256i, [i16; LANES]>(from) };

    let (zero, one, mut sum) = (_mm256_setzero_si256(), _mm256_set1_epi16(UNIT), _mm256_setzero_si256());
    for start in (0..HIDDEN / LANES).step_by(TILE / LANES) {
        let (units, weights) = (&mut units.0.as_chunks_mut().0[start..], &weights.0.as_chunks().0[start..]);
        let mut tile = [zero; TILE / LANES];
        for (index, vector) in tile.iter_mut().enumerate() {
            *vector = load(&units[index]);
        }
        for Change { added, removed } in changes {
            let (added, removed) = (&added.as_chunks().0[start..], &removed.as_chunks().0[start..]);
            for (index, vector) in tile.iter_mut().enumerate() {
                *vector =
                    _mm256_sub_epi16(_mm256_add_epi16(*vector, widen(&added[index])), widen(&removed[index]));
            }
        }
        for (index, &vector) in tile.iter().enumerate() {
            store(&mut units[index], vector);
            let clipped = _mm256_min_epi16(_mm256_max_epi16(vector, zero), one);
            let weighed = _mm256_mullo_epi16(clipped, load(&weights[index]));
            sum = _mm256_add_epi32(sum, _mm256_madd_epi16(weighed, clipped));
        }
    }
    let four = _mm_add_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256::<1>(sum));
    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    _mm_cvtsi128_si32(two).wrapping_add(_mm_extract_epi32::<1>(two))
}

#[cfg(target_arch = "aarch64")]
#[target_feature(enable = "neon")]
fn vectors(units: &mut Units, changes: &[Change], weights: &Units) -> i32 {
    use std::arch::aarch64::*;
    const LANES: usize = 8;
    // SAFETY: each of these reads or writes exactly the array that it is given.
    let load = |numbers: &[i16; LANES]| unsafe { vld1q_s16(numbers.as_ptr()) };
    let bytes = |bytes: &[u8; LANES]| unsafe { vld1_s8(bytes.as_ptr().cast()) };
    let store = |to: &mut [i16; LANES], from| unsafe { vst1q_s16(to.as_mut_ptr(), from) };

    let (zero, one, mut sums) = (vdupq_n_s16(0), vdupq_n_s16(UNIT), [vdupq_n_s32(0); 2]);
    for start in (0..HIDDEN / LANES).step_by(TILE / LANES) {
        let (units, mut tile) = (&mut units.0.as_chunks_mut().0[start..], [zero; TILE / LANES]);
        for (index, vector) in tile.iter_mut().enumerate() {
            *vector = load(&units[index]);
        }
        for Change { added, removed } in changes {
            for (index, vector) in tile.iter_mut().enumerate() {
                let (added, removed) =
                    (&added.as_chunks().0[start + index], &removed.as_chunks().0[start + index]);
                *vector = vaddq_s16(*vector, vsubl_s8(bytes(added), bytes(removed)));
            }
        }
        for (index, &vector) in tile.iter().enumerate() {
            store(&mut units[index], vector);
            let clipped = vminq_s16(vmaxq_s16(vector, zero), one);
            let weighed = vmulq_s16(clipped, load(&weights.0.as_chunks().0[start + index]));
            sums[0] = vmlal_s16(sums[0], vget_low_s16(weighed), vget_low_s16(clipped));
            sums[1] = vmlal_high_s16(sums[1], weighed, clipped);
        }
    }
    vaddvq_s32(vaddq_s32(sums[0], sums[1]))
}

#[cfg(target_feature = "simd128")]
fn vectors(units: &mut Units, changes: &[Change], weights: &Units) -> i32 {
    use std::arch::wasm32::*;
    const LANES: usize = 8;
    // The code may run on a processor with only sixteen vector registers.
    const TILE: usize = 8;
    // SAFETY: each of these reads or writes exactly the array that it is given.
    let load = |numbers: &[i16; LANES]| unsafe { v128_load(numbers.as_ptr().cast()) };
    let widen = |bytes: &[u8; LANES]| unsafe { i16x8_load_extend_i8x8(bytes.as_ptr().cast()) };
    let store = |to: &mut [i16; LANES], from| unsafe { v128_store(to.as_mut_ptr().cast(), from) };

    let (zero, one, mut sum) = (i16x8_splat(0), i16x8_splat(UNIT), i32x4_splat(0));
    for start in (0..HIDDEN / LANES).step_by(TILE) {
        let (units, weights) = (&mut units.0.as_chunks_mut().0[start..], &weights.0.as_chunks().0[start..]);
        let mut tile: [v128; TILE] = std::array::from_fn(|index| load(&units[index]));
        for Change { added, removed } in changes {
            let (added, removed) = (&added.as_chunks().0[start..], &removed.as_chunks().0[start..]);
            for (index, vector) in tile.iter_mut().enumerate() {
                *vector = i16x8_sub(i16x8_add(*vector, widen(&added[index])), widen(&removed[index]));
            }
        }
        for (index, &vector) in tile.iter().enumerate() {
            store(&mut units[index], vector);
            let clipped = i16x8_min(i16x8_max(vector, zero), one);
            sum = i32x4_add(sum, i32x4_dot_i16x8(i16x8_mul(clipped, load(&weights[index])), clipped));
        }
    }
    let two = i32x4_add(sum, i32x4_shuffle::<2, 3, 0, 1>(sum, sum));
    i32x4_extract_lane::<0>(two).wrapping_add(i32x4_extract_lane::<1>(two))
}

/// Asks for a value to be brought into the cache, where the processor has a way to.
#[inline]
pub(in crate::search) fn prefetch<T>(value: &T) {
    // SAFETY: every x86-64 processor has the instruction, and it changes nothing that a program can see.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(
            std::ptr::from_ref(value).cast(),
        );
    }
    let _ = value;
}
