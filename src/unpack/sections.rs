//! Where an ELF file keeps device code.

use object::{
    Endian, File, Object, ObjectKind, ObjectSection, ObjectSymbol, ReadRef, Relocation, RelocationTarget, Section,
    SectionIndex, SectionKind,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Unreadable;
use super::compression::{Allowance, ZSTD_MAGIC};
use super::containers::{BUNDLE, is_for_spir};

/// Intel's linkers list the address and the size of each image here.
const TABLE: &[u8] = b".tgtimg";
/// Those of the new offload driver, and of HIP.
const CONTAINER_SECTIONS: [&[u8]; 2] = [b".llvm.offloading", b".hip_fatbin"];
/// Intel's compiler for GPUs keeps its input here.
const INPUT_OF_GPU_CODE: &[u8] = b".spv";

pub enum Stretch<'d> {
    /// An image, or containers. A compressed image is followed by the rest of its section.
    DeviceCode(&'d [u8]),
    /// Any constants.
    Data(&'d [u8]),
}

pub fn stretches<'d, R: ReadRef<'d>>(
    elf: &File<'d, R>,
    allowance: &mut Allowance,
) -> Result<Vec<Stretch<'d>>, Unreadable> {
    let (mut stretches, mut listed) = (Vec::new(), FxHashSet::default());
    let tables: Vec<_> = elf.sections().filter(|section| section.name_bytes() == Ok(TABLE)).collect();
    let addresses = (!tables.is_empty() && elf.kind() != ObjectKind::Relocatable).then(|| Addresses::of(elf));
    for table in tables {
        allowance.spend(table.data()?)?;
        for (section, offset, size) in entries(elf, &table, addresses.as_ref())? {
            let rest = usize::try_from(offset)
                .ok()
                .and_then(|offset| elf.section_by_index(section).ok()?.data().ok()?.get(offset..));
            // The table has the size that an image had before it was compressed.
            let image = rest.and_then(|rest| match rest.starts_with(ZSTD_MAGIC) {
                true => Some(rest),
                false => rest.get(..usize::try_from(size).ok()?),
            });
            stretches.push(Stretch::DeviceCode(image.ok_or(Unreadable::Container)?));
            listed.insert(section);
        }
    }
    for section in elf.sections().filter(|section| !listed.contains(&section.index())) {
        let name = section.name_bytes()?;
        let is_data = matches!(section.kind(), SectionKind::Data | SectionKind::ReadOnlyData);
        let stretch = match name.strip_prefix(BUNDLE) {
            Some(id) if is_for_spir(id) => Stretch::DeviceCode,
            None if CONTAINER_SECTIONS.contains(&name) => Stretch::DeviceCode,
            None if is_data || name == INPUT_OF_GPU_CODE => Stretch::Data,
            _ => continue,
        };
        allowance.spend(section.data()?)?;
        stretches.push(stretch(section.data()?));
    }
    Ok(stretches)
}

/// The section, the offset in that and the size of each image in a table. An object has no addresses.
fn entries<'d, R: ReadRef<'d>>(
    elf: &File<'d, R>,
    table: &Section<'d, '_, R>,
    addresses: Option<&Addresses>,
) -> Result<Vec<(SectionIndex, u64, u64)>, Unreadable> {
    let width = if elf.is_64() { 8 } else { 4 };
    let word = |bytes: &[u8]| match *bytes {
        [a, b, c, d] => elf.endianness().read_u32([a, b, c, d]).into(),
        _ => elf.endianness().read_u64(bytes.try_into().unwrap_or_default()),
    };
    let relocations: FxHashMap<_, _> = table.relocations().collect();
    let in_object = |place: u64, stored: u64| {
        let relocation = relocations.get(&place)?;
        let RelocationTarget::Symbol(symbol) = relocation.target() else { return None };
        let symbol = elf.symbol_by_index(symbol).ok()?;
        Some((symbol.section_index()?, symbol.address().wrapping_add(addend(Some(relocation), stored))))
    };
    let rows = (0..).step_by(2 * width).zip(table.data()?.chunks_exact(2 * width));
    let rows = rows.map(|(place, row)| (place, word(&row[..width]), word(&row[width..])));
    let entry = |(place, stored, size): (u64, u64, u64)| {
        let start = match addresses {
            Some(addresses) => addresses.resolve(table.address().wrapping_add(place), stored),
            None => in_object(place, stored),
        };
        start.map(|(section, offset)| (section, offset, size)).ok_or(Unreadable::Container)
    };
    rows.filter(|&(.., size)| size != 0).map(entry).collect()
}

fn addend(relocation: Option<&Relocation>, stored: u64) -> u64 {
    let explicit = relocation.filter(|relocation| !relocation.has_implicit_addend());
    explicit.map_or(stored, |relocation| relocation.addend().cast_unsigned())
}

/// What the addresses in a linked file lead to.
struct Addresses {
    relocations: FxHashMap<u64, Relocation>,
    /// The start of each section with content, in order.
    sections: Vec<(u64, SectionIndex)>,
}

impl Addresses {
    fn of<'d, R: ReadRef<'d>>(elf: &File<'d, R>) -> Self {
        let with_content = elf.sections().filter(|section| section.file_range().is_some_and(|(_, size)| size != 0));
        let mut sections: Vec<_> = with_content.map(|section| (section.address(), section.index())).collect();
        sections.sort_by_key(|&(start, _)| start);
        Self { relocations: elf.dynamic_relocations().into_iter().flatten().collect(), sections }
    }

    /// The section and offset that the pointer at `place` has once the file is loaded.
    fn resolve(&self, place: u64, stored: u64) -> Option<(SectionIndex, u64)> {
        let address = addend(self.relocations.get(&place), stored);
        let &(start, section) =
            self.sections[..self.sections.partition_point(|&(start, _)| start <= address)].last()?;
        Some((section, address - start))
    }
}
