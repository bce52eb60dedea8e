//! Writes the expressions of a module's records out as the instructions that they mirror. What is then shown is what
//! LLVM's records say, without any of disan's work on expressions.

use regex::{Captures, Regex};

/// An operand, and its width unless it is a literal.
type Entry = (String, Option<u32>);

#[derive(Default)]
struct Writer {
    code: String,
    names: usize,
}

/// The text of the module with plain records. One that is ambiguous, or whose value comes later, says nothing.
pub fn spell_out(bitcode: &[u8]) -> Vec<u8> {
    let context = disan::inkwell::context::Context::create();
    let module = disan::load(&context, bitcode.into()).unwrap().to_string();
    let record =
        Regex::new(r"#dbg_value\((?:!DIArgList\((.*?)\)|(.*?)), (!\d+), !DIExpression\((.*)\), (!\d+)\)").unwrap();
    // With a use of each value in place of its record, the verifier complains of those that come too late.
    let probed = record.replace_all(&module, |found: &Captures<'_>| {
        let locals = operands(found).into_iter().filter(|value| value.contains(" %")).enumerate();
        locals.map(|(index, value)| format!("{}{index} = freeze {value}\n", probe(found))).collect::<String>()
    });
    let complaint = disan::load(&context, probed.as_bytes().into()).unwrap().verify().err();
    let complaint = complaint.map(|complaint| complaint.to_string()).unwrap_or_default();

    let is_plain = Regex::new(r"^(DW_OP_constu, \d, DW_OP_swap, DW_OP_xderef(, )?)?$").unwrap();
    let entry = |value: &str| {
        let (width, name) = value.strip_prefix('i')?.split_once(' ')?;
        (!matches!(name, "poison" | "undef")).then_some((name.to_owned(), Some(width.parse().ok()?)))
    };
    let mut writer = Writer::default();
    let rewritten = record.replace_all(&module, |found: &Captures<'_>| {
        let values: Option<Vec<_>> = operands(found).into_iter().map(entry).collect();
        let (operations, fragment) = found[4].split_at(found[4].find("DW_OP_LLVM_fragment").unwrap_or(found[4].len()));
        let value = match found.get(2) {
            _ if complaint.contains(&probe(found)) => None,
            Some(value) if is_plain.is_match(operations) && value.as_str() != "!{}" => Some(value.as_str().into()),
            _ => values
                .and_then(|values| writer.expression(&values, operations))
                .and_then(|(name, width)| Some(format!("i{} {name}", width?))),
        };
        let (code, value) = (std::mem::take(&mut writer.code), value.unwrap_or("i1 poison".into()));
        format!("{code}#dbg_value({value}, {}, !DIExpression({fragment}), {})", &found[3], &found[5])
    });
    rewritten.into_owned().into()
}

fn operands<'t>(record: &Captures<'t>) -> Vec<&'t str> {
    record.get(1).map_or_else(|| vec![record.get(2).unwrap().as_str()], |list| list.as_str().split(", ").collect())
}

/// The start of the names of a record's uses.
fn probe(record: &Captures<'_>) -> String {
    format!("%probe{}.", record.get_match().start())
}

impl Writer {
    fn instruction(&mut self, text: String, width: u32) -> Entry {
        self.names += 1;
        self.code += &format!("%witness{} = {text}\n", self.names);
        (format!("%witness{}", self.names), Some(width))
    }

    fn expression(&mut self, values: &[Entry], operations: &str) -> Option<Entry> {
        let mut words = operations.split_terminator(", ").map(|word| word.trim_start_matches("DW_OP_"));
        let (mut stack, mut is_signed) = (vec![values[0].clone()], false);
        let literal = |word: &str| Some((word.parse::<u64>().ok()?.cast_signed().to_string(), None));
        while let Some(operation) = words.next() {
            let entry = match operation {
                "stack_value" | "swap" => continue,
                // With the constant and the swap before it, this is the mark of an address space.
                "xderef" => stack.pop().and(stack.pop())?,
                "LLVM_arg" => values.get(words.next()?.parse::<usize>().ok()?)?.clone(),
                "lit0" | "constu" | "consts" => {
                    is_signed = operation == "consts";
                    literal(if operation == "lit0" { "0" } else { words.next()? })?
                }
                "LLVM_convert" => {
                    let (to, is_signed) = (words.next()?.parse().ok()?, words.next()? == "DW_ATE_signed");
                    self.convert(stack.pop()?, to, is_signed)?
                }
                "plus_uconst" => self.binary("plus", stack.pop()?, literal(words.next()?)?, false)?,
                "not" => self.binary("xor", stack.pop()?, ("-1".into(), None), false)?,
                _ => {
                    let right = stack.pop()?;
                    self.binary(operation, stack.pop()?, right, is_signed)?
                }
            };
            stack.push(entry);
        }
        // The last conversion also says how the result fills a wider variable.
        let is_signed = operations.trim_end_matches([',', ' ']).ends_with("DW_ATE_signed, DW_OP_stack_value")
            || operations.contains("DW_ATE_signed, DW_OP_lit0, DW_OP_swap");
        if is_signed { self.convert(stack.pop()?, 64, true) } else { stack.pop() }
    }

    /// LLVM writes conversions in pairs of one sign.
    fn convert(&mut self, (name, from): Entry, to: u32, is_signed: bool) -> Option<Entry> {
        let cast = match from?.cmp(&to) {
            std::cmp::Ordering::Equal => return Some((name, from)),
            std::cmp::Ordering::Greater => "trunc",
            std::cmp::Ordering::Less if is_signed => "sext",
            std::cmp::Ordering::Less => "zext",
        };
        Some(self.instruction(format!("{cast} i{} {name} to i{to}", from?), to))
    }

    fn binary(
        &mut self,
        operation: &str,
        (left, width): Entry,
        (right, other): Entry,
        is_signed: bool,
    ) -> Option<Entry> {
        let width = width.filter(|&width| other.is_none_or(|other| other == width))?;
        let opcode = match operation {
            "plus" => "add".into(),
            "minus" => "sub".into(),
            "div" => "sdiv".into(),
            "mod" => "srem".into(),
            "shr" => "lshr".into(),
            "shra" => "ashr".into(),
            "mul" | "and" | "or" | "xor" | "shl" => operation.into(),
            "eq" | "ne" => format!("icmp {operation}"),
            "lt" | "le" | "gt" | "ge" if other.is_none() => {
                format!("icmp {}{operation}", if is_signed { 's' } else { 'u' })
            }
            _ => return None,
        };
        let result = if opcode.starts_with("icmp") { 1 } else { width };
        Some(self.instruction(format!("{opcode} i{width} {left}, {right}"), result))
    }
}
