//! The game on the board. It keeps its own moves, since the console may be asked about others.

use nimrom::{DEFAULT_GAME, Level, Match, Move, MoveRange, MoveSet, Play, Rule, Workspace, bake};

use crate::picture::{LEDS, Layout, MAX_HEAPS, Picture};

/// A game that the buttons can choose.
pub struct Choice {
    pub icon: Picture,
    game: &'static dyn nimrom::Game,
    heaps: &'static [u64],
    play: Play,
}

pub static MENU: [Choice; 3] = [
    Choice {
        icon: Picture::drawn(["##..#", "..#.#", ".#..#", "#...#", "###.#"]),
        game: &bake!(1..=3),
        heaps: &[21],
        play: Play::Misere,
    },
    Choice {
        icon: Picture::drawn(["#...#", "##..#", "#.#.#", "#..##", "#...#"]),
        game: &MoveRange::NIM,
        heaps: &[3, 4, 5],
        play: Play::Normal,
    },
    Choice {
        icon: Picture::drawn([".###.", "#...#", ".###.", "#...#", ".###."]),
        game: &DEFAULT_GAME,
        heaps: &[25],
        play: Play::Normal,
    },
];

#[derive(Debug)]
pub struct Game {
    pub level: Level,
    play: Play,
    /// Those that a heap on the LEDs could allow, if there are any.
    moves: Option<MoveSet<LEDS>>,
    /// It answers 1,3,7,8 from the baked table, and solves any other game.
    workspace: Workspace<[u8; LEDS + 1], LEDS>,
    /// Those past `count` are empty, and so change nothing.
    heaps: [u64; MAX_HEAPS],
    count: usize,
    layout: Layout,
}

/// The LEDs cannot show these heaps.
#[derive(Debug)]
pub struct TooMany;

impl Game {
    pub const fn new() -> Self {
        Self {
            level: Level::Easy,
            play: Play::Normal,
            moves: None,
            workspace: Workspace::new(),
            heaps: [0; MAX_HEAPS],
            count: 0,
            layout: Layout::EMPTY,
        }
    }

    /// After an error, the last game goes on.
    pub fn start(&mut self, rule: Rule<'_>, heaps: &[u64], play: Play) -> Result<(), TooMany> {
        let Rule::Take(moves) = rule else { return Err(TooMany) };
        self.layout = Layout::of(heaps).ok_or(TooMany)?;
        self.heaps = core::array::from_fn(|index| heaps.get(index).copied().unwrap_or(0));
        (self.count, self.play) = (heaps.len(), play);

        let mut takes = [0; LEDS];
        let slots = takes.iter_mut().zip(moves.up_to(LEDS as u64));
        let len = slots.map(|(slot, take)| *slot = take as u32).fold(0, |len, ()| len + 1);
        self.moves = takes.get(..len).and_then(|takes| MoveSet::new(takes).ok());
        Ok(())
    }

    pub fn start_from_menu(&mut self, index: usize) {
        let Choice { game, heaps, play, .. } = MENU[index];
        // The menu's heaps all fit.
        let _ = self.start(game.rule(), heaps, play);
    }

    pub fn heaps(&self) -> &[u64] {
        self.heaps.get(..self.count).unwrap_or_default()
    }

    /// Whether the player who cannot move has won.
    pub fn is_won_when_stuck(&self) -> bool {
        self.play == Play::Misere
    }

    pub fn first_move(&self) -> Option<Move> {
        self.rules()?.legal_moves().next()
    }

    /// The next legal move, or after the last the first.
    pub fn move_after(&self, take: Move) -> Move {
        let is_later = |other: &Move| (other.heap, other.take) > (take.heap, take.take);
        let later = self.rules().and_then(|rules| rules.legal_moves().find(is_later));
        later.or(self.first_move()).unwrap_or(take)
    }

    /// The board's move, if it has one.
    pub fn choose(&mut self, random: u32) -> Option<Move> {
        // The workspace holds a value for every heap that fits, so neither call is refused.
        let solved = self.workspace.game(self.moves.as_ref()?, LEDS as u64).ok()?;
        Match::<MAX_HEAPS>::new(solved, &self.heaps, self.play)
            .ok()?
            .choose(self.level, random)
            .ok()?
    }

    pub fn make(&mut self, take: Move) {
        self.heaps = self.after(take);
    }

    /// The heaps, perhaps as they would be after a move.
    pub fn picture(&self, after: Option<Move>) -> Picture {
        self.layout.draw(&after.map_or(self.heaps, |take| self.after(take)))
    }

    fn after(&self, take: Move) -> [u64; MAX_HEAPS] {
        let mut heaps = self.heaps;
        heaps.get_mut(take.heap).into_iter().for_each(|heap| *heap -= take.take);
        heaps
    }

    fn rules(&self) -> Option<Match<'_, MAX_HEAPS>> {
        Match::new(self.moves.as_ref()?, &self.heaps, self.play).ok()
    }
}
