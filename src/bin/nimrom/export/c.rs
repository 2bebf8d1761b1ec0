//! An export as one header, for C99 and C++.

use nimrom::MoveRange;

use super::output::fnv;
use super::packed::{Extent, Packed};
use super::table::Table;
use super::{Blanks, Valuation, read, rows, times};

/// The most bytes in an array on AVR.
const AVR_ARRAY: usize = 32_767;

pub fn source(valuation: &Valuation, mut blanks: Blanks, about: &str, name: &str) -> String {
    blanks.set("ABOUT", textwrap::fill(about, textwrap::Options::new(96).subsequent_indent(" * ")));
    let part = match valuation {
        Valuation::Range(range) => fill_range(&mut blanks, range, name),
        Valuation::Table(table) => fill_table(&mut blanks, table, name),
    };
    let opponent = match valuation.is_named() {
        true => include_str!("c/named.h"),
        false => include_str!("c/subtraction.h"),
    };
    let template = include_str!("c/game.h").replace("#include T_LOOKUP", part.trim_end());
    let template = template.replace("#include T_OPPONENT", opponent.trim_end());
    let mut fill = |fingerprint: u64| {
        blanks.set("FINGERPRINT", format!("0x{fingerprint:016X}U"));
        // The arrays that several C files may share have the export's hash in their names. So a file
        // that includes a different export gets a link error, and not the wrong game's arrays.
        blanks.set("SHARED_VALUES", format!("{name}_values_{fingerprint:016x}"));
        blanks.set("SHARED_RULES", format!("{name}_rules_{fingerprint:016x}"));
        blanks.fill(&template, name)
    };
    let fingerprint = fnv(&fill(0));
    fill(fingerprint)
}

fn fill_range(blanks: &mut Blanks, range: &MoveRange, name: &str) -> &'static str {
    let (least, most, heap) = (range.least(), range.most(), format!("{name}_HEAP"));
    blanks.set("LEAST", format!("{least}U"));
    blanks.set("MOST", format!("{most}U"));
    blanks.set("MOVE", unsigned(least));
    blanks.set("FIRST_OF_VALUE", times("value", least, "U"));
    blanks.set("FIXED_VALUE_TYPE", result(most.div_ceil(least), 1 << 8).unwrap_or(&heap));
    blanks.set("FIXED_TAKE_TYPE", result(most, 1 << 15).unwrap_or(&heap));
    let by_end = |open: &str, closed: &str| match most {
        u64::MAX => open.to_owned(),
        _ => format!("{name}_{closed}"),
    };
    blanks.set("OFFSET", by_end("heap", "offset(heap, most)"));
    blanks.set("VALUE_TYPE", by_end(&heap, "value_type"));
    blanks.set("TAKE_TYPE", by_end(&heap, "take_type"));
    include_str!("c/range.h")
}

fn fill_table(blanks: &mut Blanks, table: &Table, name: &str) -> &'static str {
    let Table { extent, values, rules, is_named } = table;
    match extent {
        Extent::UpTo(last) => blanks.set("LAST", last),
        Extent::Periodic(cycle) => {
            blanks.set("PREPERIOD", cycle.preperiod);
            blanks.set("PERIOD", format!("{}U", cycle.period));
        }
    }
    blanks.flag("too_large_for_avr", table.arrays().any(|array| array.bytes.len() > AVR_ARRAY));
    blanks.set("VALUE_TYPE", if values.bits <= 8 { "int" } else { "int32_t" });
    if let Some(largest) = rules.as_ref().map(|rules| rules.largest) {
        blanks.set("TAKE_TYPE", result(largest, 1 << 15).unwrap_or(unsigned(largest)));
        blanks.set("MOVE", unsigned(largest));
    }
    // `LOOKED_UP` is the C type of a value that is read from the table. In a subtraction game a value
    // is at most its heap, so the heap's type holds it. In a named game it may be larger.
    blanks.set("LOOKED_UP", if *is_named { "uint16_t".into() } else { format!("{name}_HEAP") });
    let names =
        [["values", "VALUES", "INDEX", "READ_VALUE"], ["rules", "RULES", "COUNT", "READ_RULE"]];
    for (packed, [array, bytes, index, reader]) in table.arrays().zip(names) {
        let items = |row: &[u8]| Vec::from_iter(row.iter().map(|byte| format!("0x{byte:02X},")));
        blanks.set(bytes, rows(&packed.bytes, 16, |row| items(row).join(" ")));
        blanks.set(index, unsigned(packed.count.max(packed.bytes.len() as u64)));
        blanks.set(reader, reading(packed, name, array));
    }
    include_str!("c/table.h")
}

fn reading(packed: &Packed, name: &str, array: &str) -> String {
    let byte = |at: &str| format!("{name}_BYTE({name}_{array}, {at})");
    match packed.bits {
        ..=8 => byte("at"),
        bits => {
            let wide = unsigned(u64::MAX >> (64 - bits));
            format!("({})", read(bits, |at| format!("({wide}){}", byte(at)), "\n        | "))
        }
    }
}

/// The signed C type for results up to `most`: `int` if `most` is below `small`, and otherwise
/// `int32_t`. It is `None` if that is too narrow as well.
fn result(most: u64, small: u64) -> Option<&'static str> {
    (most < 1 << 31).then_some(if most < small { "int" } else { "int32_t" })
}

/// The narrowest type that holds `most`.
fn unsigned(most: u64) -> &'static str {
    match most {
        ..=0xFF => "uint8_t",
        0x100..=0xFFFF => "uint16_t",
        0x1_0000..=0xFFFF_FFFF => "uint32_t",
        _ => "uint64_t",
    }
}
