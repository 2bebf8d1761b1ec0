//! Marking the heaps that are a move above some others, for moves of a word or more.

/// Moves this close together, in words, are marked as one stretch of bits.
const CLUSTER_GAP: usize = 4;
/// The steps that it takes to mark one word by one move, and to set out on a stretch of words.
const WORD_STEPS: usize = 3;
const SETUP_STEPS: usize = 12;

/// How many steps each counts as: up to three, as `marks` outgrows the caches.
pub fn weight(marks: &[u64]) -> usize {
    1 + (marks.len() >> 20).min(2)
}

/// A move, in whole words and bits.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    words: u32,
    bits: u32,
    /// The bits of a rotated word that belong to the next.
    spill: u64,
}

impl Stride {
    pub fn new(take: u32) -> Self {
        Self { words: take / 64, bits: take % 64, spill: (1 << (take % 64)) - 1 }
    }

    /// Marks the heaps that are this move above `heaps`, if `marks` reaches that far.
    #[inline(always)]
    fn mark(self, heaps: u64, marks: &mut [u64]) -> bool {
        let Some([low, high]) =
            marks.get_mut(self.words as usize..).and_then(<[_]>::first_chunk_mut)
        else {
            return false;
        };
        let rotated = heaps.rotate_left(self.bits);
        *low |= rotated & !self.spill;
        *high |= rotated & self.spill;
        true
    }

    /// The same for a whole sequence, in a loop that the compiler vectorises. Returns its steps.
    pub fn mark_all(self, heaps: &[u64], marks: &mut [u64]) -> usize {
        let Some([first, rest @ ..]) = marks.get_mut(self.words as usize..) else { return 0 };
        let spilled = |word: u64| word >> 1 >> (63 - self.bits);
        *first |= heaps[0] << self.bits;
        for ((mark, &below), &word) in rest.iter_mut().zip(heaps).zip(&heaps[1..]) {
            *mark |= spilled(below) | word << self.bits;
        }
        if let Some(mark) = rest.get_mut(heaps.len() - 1) {
            *mark |= spilled(heaps[heaps.len() - 1]);
        }
        heaps.len().min(rest.len()) + SETUP_STEPS
    }
}

/// Some moves: as a list, and as stretches of bits, each with its first word's index.
///
/// Marks start at the same heap as the heaps that leave them. Each method returns its steps.
#[derive(Debug)]
pub struct Marker {
    strides: Vec<Stride>,
    /// The same, in order of their bits.
    by_bits: Vec<u32>,
    clusters: Vec<(usize, Vec<u64>)>,
    /// The steps that it takes to mark from one heap by `clusters`.
    heap_steps: usize,
}

impl Marker {
    /// `moves` is sorted.
    pub fn new(moves: &[u32]) -> Self {
        let mut clusters: Vec<(usize, Vec<u64>)> = Vec::new();
        for &take in moves {
            let word = take as usize / 64;
            match clusters.last_mut() {
                Some((start, bits)) if word < *start + bits.len() + CLUSTER_GAP => {
                    bits.resize(word - *start + 1, 0);
                    bits[word - *start] |= 1 << (take % 64);
                }
                _ => clusters.push((word, vec![1 << (take % 64)])),
            }
        }
        let mut by_bits = moves.to_vec();
        by_bits.sort_by_key(|take| take % 64);
        Self {
            strides: moves.iter().map(|&take| Stride::new(take)).collect(),
            by_bits,
            heap_steps: clusters.iter().map(|(_, bits)| bits.len() + SETUP_STEPS).sum(),
            clusters,
        }
    }

    /// Marks from one word: by move, or by heap where the moves are dense and the heaps few.
    #[inline(always)]
    pub fn mark(&self, heaps: u64, marks: &mut [u64]) -> usize {
        let by_move = WORD_STEPS * self.strides.len();
        if self.heap_steps < by_move && heaps.count_ones() as usize * self.heap_steps < by_move {
            return self.mark_by_heap(heaps, marks);
        }
        WORD_STEPS * self.strides.iter().take_while(|stride| stride.mark(heaps, marks)).count()
    }

    /// Marks from many words: by heap if they hold few, and else by all of them at once.
    pub fn mark_all(&self, heaps: &[u64], marks: &mut [u64]) -> usize {
        let by_move = self.strides.len() * (heaps.len() / 2 + SETUP_STEPS);
        let words = heaps.iter().copied().enumerate().filter(|&(_, word)| word != 0);
        let count = || words.clone().map(|(_, word)| word.count_ones() as usize).sum::<usize>();
        if self.heap_steps < by_move / 4 && count() * self.heap_steps < by_move {
            let each = words.map(|(at, word)| self.mark_by_heap(word, &mut marks[at..]));
            return 3 * heaps.len() + each.sum::<usize>();
        }
        let mut steps = 0;
        for takes in self.by_bits.chunk_by(|a, b| a % 64 == b % 64) {
            if let &[take] = takes {
                steps += Stride::new(take).mark_all(heaps, marks);
                continue;
            }
            // These moves differ by whole words, so one shift serves them all.
            let mut shifted = vec![0; heaps.len() + 1];
            steps += Stride::new(takes[0] % 64).mark_all(heaps, &mut shifted);
            for &take in takes {
                let Some(marks) = marks.get_mut(take as usize / 64..) else { break };
                marks.iter_mut().zip(&shifted).for_each(|(mark, word)| *mark |= word);
                steps += heaps.len().min(marks.len()) / 2 + SETUP_STEPS;
            }
        }
        steps
    }

    #[inline(never)]
    fn mark_by_heap(&self, mut heaps: u64, marks: &mut [u64]) -> usize {
        let mut steps = 0;
        while heaps != 0 {
            let stride = Stride::new(heaps.trailing_zeros());
            for (start, bits) in &self.clusters {
                let Some(marks) = marks.get_mut(*start..) else { break };
                steps += stride.mark_all(bits, marks);
            }
            heaps &= heaps - 1;
        }
        steps
    }
}
