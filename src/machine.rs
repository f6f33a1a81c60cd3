//! The crate's only `unsafe` code: hints to the processor, the kernel and the C library, and file
//! mapping. Each hint does nothing where the platform lacks it.

#![allow(unsafe_code)]

use std::collections::TryReserveError;
use std::fs::File;
use std::io;

use memmap2::Mmap;

/// Starts loading `item` into the cache, so that a later read need not wait for memory.
#[inline]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let first = std::ptr::from_ref(item).cast::<i8>();
        _mm_prefetch::<_MM_HINT_T0>(first);
        // An allocation begins at a multiple of 16, so a larger item may lie in two cache lines.
        if size_of::<T>() > align_of::<T>().max(16) {
            _mm_prefetch::<_MM_HINT_T0>(first.wrapping_add(size_of::<T>() - 1));
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Starts loading what `item` owns on the heap, if it is a box or a vector. Its layout is unknown, so each
/// of its words is taken for an address. A wrong one only costs time.
#[inline]
pub(crate) fn prefetch_owned<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    if const { std::mem::needs_drop::<T>() && size_of::<T>() <= 32 } {
        for word in 0..size_of::<T>() / 8 {
            // SAFETY: the word lies within `item`, and a prefetch never faults. The word may be padding, but
            // its value never reaches Rust.
            unsafe {
                std::arch::asm!(
                    "mov {0}, [{0}]",
                    "prefetcht0 [{0}]",
                    inout(reg) std::ptr::from_ref(item).cast::<u64>().wrapping_add(word) => _,
                    options(readonly, nostack, preserves_flags),
                );
            }
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// A bit for each of `words` whose `bits` are `wanted`.
#[inline]
pub(crate) fn matches(words: &[u32; 16], bits: u32, wanted: u32) -> u32 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE2 is part of x86-64, and any sixteen bytes are a vector.
    unsafe {
        use std::arch::x86_64 as x86;
        let (bits, wanted) =
            (x86::_mm_set1_epi32(bits.cast_signed()), x86::_mm_set1_epi32(wanted.cast_signed()));
        let quarters: [x86::__m128i; 4] = std::mem::transmute(*words);
        let [a, b, c, d] =
            quarters.map(|four| x86::_mm_cmpeq_epi32(x86::_mm_and_si128(four, bits), wanted));
        let bytes = x86::_mm_packs_epi16(x86::_mm_packs_epi32(a, b), x86::_mm_packs_epi32(c, d));
        x86::_mm_movemask_epi8(bytes).cast_unsigned()
    }
    #[cfg(not(target_arch = "x86_64"))]
    words.iter().zip(0..).map(|(word, at)| u32::from(word & bits == wanted) << at).sum()
}

/// A rearrangement of 32 bytes, which may also set some.
#[derive(Debug)]
#[repr(align(16))]
pub(crate) struct Shuffle {
    /// For each half of the input: which of its bytes each byte of the result is, or `NOT_HERE`.
    sources: [[u8; 32]; 2],
    /// The bytes that are set. The others are 0.
    constants: [u8; 32],
    /// Whether the processor has an instruction for it.
    #[cfg(target_arch = "x86_64")]
    has_instruction: bool,
}

impl Shuffle {
    const NOT_HERE: u8 = 0x80;

    /// `byte` gives the source of each byte of the result, or else its value.
    pub(crate) fn new(byte: impl Fn(usize) -> Result<usize, u8>) -> Self {
        let within = |half: usize, at| {
            u8::try_from(byte(at).ok()?.checked_sub(16 * half)?).ok().filter(|&it| it < 16)
        };
        Self {
            sources: [0, 1]
                .map(|half| std::array::from_fn(|at| within(half, at).unwrap_or(Self::NOT_HERE))),
            constants: std::array::from_fn(|at| byte(at).err().unwrap_or(0)),
            #[cfg(target_arch = "x86_64")]
            has_instruction: std::arch::is_x86_feature_detected!("ssse3"),
        }
    }

    /// The result for `input`.
    #[inline]
    pub(crate) fn of(&self, input: &[u8; 32]) -> [u8; 32] {
        #[cfg(target_arch = "x86_64")]
        if self.has_instruction {
            use std::arch::x86_64::{__m128i, _mm_or_si128 as or};
            // SAFETY: the processor has said that it has `pshufb`, which changes only its register. The
            // intrinsic could not be inlined here. Any sixteen bytes are a vector, and the reverse.
            return unsafe {
                let pick = |mut bytes: __m128i, sources: __m128i| {
                    std::arch::asm!("pshufb {}, {}", inout(xmm_reg) bytes, in(xmm_reg) sources, options(pure, nomem, nostack));
                    bytes
                };
                let halves = |bytes| std::mem::transmute::<[u8; 32], [__m128i; 2]>(bytes);
                let ([low, high], [of_low, of_high]) = (halves(*input), self.sources.map(halves));
                let half = |at: usize| {
                    or(
                        or(pick(low, of_low[at]), pick(high, of_high[at])),
                        halves(self.constants)[at],
                    )
                };
                std::mem::transmute::<[__m128i; 2], [u8; 32]>([half(0), half(1)])
            };
        }
        self.one_by_one(input)
    }

    fn one_by_one(&self, input: &[u8; 32]) -> [u8; 32] {
        std::array::from_fn(|at| match self.sources.map(|half| half[at]) {
            [Self::NOT_HERE, Self::NOT_HERE] => self.constants[at],
            [Self::NOT_HERE, high] => input[16 + usize::from(high % 16)],
            [low, _] => input[usize::from(low % 16)],
        })
    }
}

/// Does `work` with the instructions for counting and shifting bits that x86-64 processors have had
/// since 2013, if this one has them. Only what is inlined into `work` gains. `output` is an argument, so
/// that the compiler knows that writing to it changes nothing else.
#[inline(never)]
pub(crate) fn with_bit_instructions<T, R>(output: &mut T, work: impl FnOnce(&mut T) -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;
        #[target_feature(enable = "bmi1,bmi2,popcnt")]
        fn with_them<T, R>(output: &mut T, work: impl FnOnce(&mut T) -> R) -> R {
            work(output)
        }
        if has!("bmi1") && has!("bmi2") && has!("popcnt") {
            // SAFETY: the processor has just said that it has them.
            return unsafe { with_them(output, work) };
        }
    }
    work(output)
}

/// Asks for huge pages under a large vector, which makes random access to it much quicker.
#[allow(clippy::ptr_arg, reason = "the advice covers the spare capacity too")]
pub(crate) fn advise_huge_pages<T>(items: &Vec<T>) {
    #[cfg(target_os = "linux")]
    {
        const PAGE: usize = 4096;
        let bytes = items.capacity() * size_of::<T>();
        if bytes >= 2 << 20 {
            // Starting at the page's edge keeps the mapping in one piece, so it can still grow.
            let offset = items.as_ptr().addr() % PAGE;
            let start = items.as_ptr().cast_mut().wrapping_byte_sub(offset);
            // SAFETY: these pages are mapped, and this advice never changes what they hold.
            unsafe { libc::madvise(start.cast(), bytes + offset, libc::MADV_HUGEPAGE) };
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = items;
}

/// `length` items made by `fill`, on huge pages. The advice must come before the first write.
pub(crate) fn large_vec<T>(
    length: usize,
    fill: impl FnMut() -> T,
) -> Result<Vec<T>, TryReserveError> {
    let mut items = Vec::new();
    items.try_reserve_exact(length)?;
    advise_huge_pages(&items);
    items.resize_with(length, fill);
    Ok(items)
}

/// Makes all threads allocate from one heap. Otherwise glibc sets aside 64 MiB of addresses for
/// each, which under `ulimit -v` is memory that no budget counts.
#[cfg(feature = "host")]
pub(crate) fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` takes no pointer, and may be called at any time.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// Gives the heap's unused pages back to the system. glibc would keep those of many small
/// allocations, beside the fresh ones of the next search's large vectors.
pub(crate) fn release_free_pages() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `malloc_trim` takes no pointer, and touches only memory that is free.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Maps a table from the cache folder into memory.
pub(crate) fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: a mapped file must not change. Tables are never written in place: they are replaced
    // by renaming, and removed by unlinking, and neither touches a mapping. Windows refuses both.
    let map = unsafe { Mmap::map(file) }?;
    #[cfg(target_os = "linux")]
    for advice in [memmap2::Advice::HugePage, memmap2::Advice::PopulateRead] {
        map.advise(advice).ok();
    }
    Ok(map)
}

#[test]
fn a_shuffle_is_the_same_with_and_without_its_instruction() {
    let byte = |at: usize| if at.is_multiple_of(5) { Err(200) } else { Ok(at * 7 % 32) };
    let input = std::array::from_fn(|at| 100 + at.to_le_bytes()[0]);
    let expected: [u8; 32] =
        std::array::from_fn(|at| byte(at).map_or_else(|set| set, |it| input[it]));
    let shuffle = Shuffle::new(byte);
    assert_eq!([shuffle.of(&input), shuffle.one_by_one(&input)], [expected; 2]);
}
