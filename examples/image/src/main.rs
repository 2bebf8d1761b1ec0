//! Writes a firmware's ELF file in the form that a board's drive takes.
//!
//! A board's cargo alias runs this as `FORMAT [OUTPUT] ELF`. With no output, the file goes beside
//! the ELF.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use ihex::Record;
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile32, ProgramHeader};
use uftwo::{Block, Flags};
use zerocopy::IntoBytes;

/// The UF2 families of the RP2040, and of the RP2350 in its secure Arm mode.
const RP2040: u32 = 0xE48B_FF56;
const RP2350: u32 = 0xE48B_FF59;
/// Their boot ROMs take only whole pages of flash.
const PAGE: usize = 256;
const HEX_LINE: usize = 16;
/// No board here has more flash.
const MAX_BYTES: usize = 16 << 20;

/// What is to be in flash, from the address `start`.
struct Flash {
    start: usize,
    bytes: Vec<u8>,
}

fn main() -> Result<()> {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let ([format, elf] | [format, _, elf]) = &arguments[..] else {
        bail!("usage: nimrom-image hex|rp2040|rp2350 [OUTPUT] ELF");
    };
    let flash = load(elf.as_ref()).with_context(|| format!("cannot read {}", elf.display()))?;
    let (file, extension) = match format.to_str() {
        Some("hex") => (hex(&flash)?.into_bytes(), "hex"),
        Some("rp2040") => (uf2(&flash, RP2040), "uf2"),
        Some("rp2350") => ([erratum_e10_block(), uf2(&flash, RP2350)].concat(), "uf2"),
        _ => bail!("the formats are hex, rp2040 and rp2350"),
    };
    let path = match &arguments[..] {
        [_, output, _] => PathBuf::from(output),
        _ => Path::new(elf).with_extension(extension),
    };
    fs::write(&path, file).with_context(|| format!("cannot write {}", path.display()))?;
    eprintln!("Wrote {}. Drop it on the board's drive.", path.display());
    Ok(())
}

/// Each segment at the address that it is loaded to, with zeros in any gap.
fn load(path: &Path) -> Result<Flash> {
    let file = fs::read(path)?;
    let elf: ElfFile32<'_> = ElfFile32::parse(&*file)?;
    let (endian, mut segments) = (elf.endian(), Vec::new());
    for header in elf.elf_program_headers().iter().filter(|header| header.p_type(endian) == PT_LOAD)
    {
        let bytes = header.data(endian, &*file).ok().context("a segment is cut short")?;
        segments.extend((!bytes.is_empty()).then_some((header.p_paddr(endian) as usize, bytes)));
    }
    segments.sort_unstable();
    let start = segments.first().context("it has nothing to flash")?.0 / PAGE * PAGE;
    let mut flash = Flash { start, bytes: Vec::new() };
    for (address, bytes) in segments {
        ensure!(
            address - start < MAX_BYTES,
            "it loads a segment at {address:#x}, outside the flash"
        );
        flash.bytes.resize(address - start, 0);
        flash.bytes.extend(bytes);
    }
    Ok(flash)
}

fn hex(flash: &Flash) -> Result<String> {
    let (mut records, mut upper) = (Vec::new(), 0);
    for (address, line) in (flash.start..).step_by(HEX_LINE).zip(flash.bytes.chunks(HEX_LINE)) {
        // A record has only the lower half of its address.
        if address >> 16 != upper {
            upper = address >> 16;
            records.push(Record::ExtendedLinearAddress(upper as u16));
        }
        records.push(Record::Data { offset: address as u16, value: line.to_vec() });
    }
    records.push(Record::EndOfFile);
    Ok(ihex::create_object_file_representation(&records)?)
}

fn uf2(flash: &Flash, family: u32) -> Vec<u8> {
    let (pages, mut file) = (flash.bytes.len().div_ceil(PAGE), Vec::new());
    for (number, page) in flash.bytes.chunks(PAGE).enumerate() {
        let mut block = Block::new(number, pages, &[0; PAGE], flash.start + number * PAGE);
        block.data.fill(0);
        block.data[..page.len()].copy_from_slice(page);
        (block.flags, block.board_family_id_or_file_size) = (Flags::FamilyId, family);
        file.extend(block.as_bytes());
    }
    file
}

/// Erratum RP2350-E10: with a partition table in flash, the boot ROM takes a dropped file only if it
/// starts with a block of the family "absolute". This one has the fields that picotool gives it, and a
/// tag that tells later boot ROMs to ignore it.
///
/// The faulty boot ROM sets up the flash only for a block that it goes on to write, and it erases the
/// sector first. So one sector is lost. The last is the least likely to be in use: the first, which an
/// image would replace anyway, is where the partition table is.
fn erratum_e10_block() -> Vec<u8> {
    const ABSOLUTE: u32 = 0xE48B_FF57;
    const LAST_PAGE: usize = 0x10FF_FF00;
    const IGNORE_BLOCK: u32 = 0x9957_E304;
    let mut block = Block::new(0, 2, &[0xEF; PAGE], LAST_PAGE);
    block.data[PAGE..].fill(0);
    block.data[PAGE..][..4].copy_from_slice(&IGNORE_BLOCK.to_le_bytes());
    (block.flags, block.board_family_id_or_file_size) =
        (Flags::FamilyId | Flags::ExtensionTags, ABSOLUTE);
    block.as_bytes().to_vec()
}
