//! What an image holds.

use std::fs;

use object::{Object, ObjectSection, ObjectSegment, ObjectSymbol};

use crate::firmware::Image;

/// Where RAM starts on the Cortex-M boards.
const RAM: u64 = 0x2000_0000;

pub struct Elf(pub Vec<u8>);

impl Elf {
    pub fn of(image: &Image) -> Self {
        Self(fs::read(&image.path).unwrap())
    }

    fn file(&self) -> object::File<'_> {
        object::File::parse(&*self.0).unwrap()
    }

    /// The bytes that are flashed: vectors, code, constants and initial data.
    pub fn flash(&self) -> u64 {
        self.file().segments().map(|segment| segment.file_range().1).sum()
    }

    pub fn static_ram(&self) -> u64 {
        self.file()
            .sections()
            .filter(|section| section.address() >= RAM)
            .map(|section| section.size())
            .sum()
    }

    /// Every symbol's mangled name, and its address.
    pub fn symbols(&self) -> Vec<(String, u64)> {
        self.file()
            .symbols()
            .map(|symbol| (symbol.name().unwrap().to_owned(), symbol.address()))
            .collect()
    }

    /// A section's address and bytes.
    pub fn section(&self, name: &str) -> (u64, &[u8]) {
        let file = self.file();
        let section = file.section_by_name(name).unwrap_or_else(|| panic!("no {name}"));
        (section.address(), section.data().unwrap())
    }

    /// The addresses in the code that hold this 16-bit instruction.
    pub fn find_instruction(&self, instruction: u16) -> Vec<u64> {
        let (start, code) = self.section(".text");
        let halves = code.chunks(2).zip((start..).step_by(2));
        halves.filter(|(half, _)| *half == instruction.to_le_bytes()).map(|(_, at)| at).collect()
    }
}
