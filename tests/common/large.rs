//! Modules that are large in one way each.

use std::fmt::Write;

#[derive(Clone, Copy)]
pub struct Shape {
    pub name: &'static str,
    /// Ten times the usual.
    pub size: usize,
    pub module: fn(usize) -> String,
}

pub const RECORDS: Shape = Shape { name: "records in one function", size: 1_000_000, module: records };
pub const LATE_RECORDS: Shape = Shape { name: "records before their values", size: 200_000, module: late_records };
pub const BARRIERS: Shape = Shape { name: "barriers and computed variables", size: 100_000, module: barriers };
pub const ASSIGNMENTS: Shape = Shape { name: "tracked variables", size: 20_000, module: assignments };
pub const KERNELS: Shape = Shape { name: "kernels, each with a global", size: 50_000, module: kernels };
pub const GLOBALS: Shape = Shape { name: "chain of globals", size: 60_000, module: globals };
pub const TYPES: Shape = Shape { name: "types", size: 100_000, module: types };
pub const MEMBERS: Shape = Shape { name: "members of a struct", size: 60_000, module: members };
pub const TYPEDEFS: Shape = Shape { name: "chain of typedefs", size: 100_000, module: typedefs };
pub const SCOPES: Shape = Shape { name: "chain of scopes", size: 100_000, module: scopes };
pub const INLINED_CALLS: Shape = Shape { name: "chain of inlined calls", size: 100_000, module: inlined_calls };
pub const EXPRESSION: Shape = Shape { name: "operations in an expression", size: 10_000, module: expression };

pub const ALL: [Shape; 12] = [
    RECORDS,
    LATE_RECORDS,
    BARRIERS,
    ASSIGNMENTS,
    KERNELS,
    GLOBALS,
    TYPES,
    MEMBERS,
    TYPEDEFS,
    SCOPES,
    INLINED_CALLS,
    EXPRESSION,
];

/// The numbers from here up are free for a shape's own nodes.
const FIRST: usize = 10;

/// A kernel `!3` with the variable `!6` of the type `ty`. `!5` is `int`, and `!7` a location.
fn kernel(body: &str, ty: usize, nodes: &str) -> String {
    format!(
        r#"target triple = "spir64"
declare spir_func void @_Z7barrierj(i32)
define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !3 {{
{body}  ret void, !dbg !7
}}
!llvm.dbg.cu = !{{!0}}
!llvm.module.flags = !{{!2}}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "large.cl", directory: "/")
!2 = !{{i32 2, !"Debug Info Version", i32 3}}
!3 = distinct !DISubprogram(name: "k", file: !1, line: 1, type: !4, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{{null}})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "x", scope: !3, file: !1, line: 1, type: !{ty})
!7 = !DILocation(line: 1, scope: !3)
{nodes}"#
    )
}

/// The lines for `size` items, each of which may define `step` nodes from its number up.
fn each(size: usize, step: usize, lines: impl Fn(usize) -> String) -> String {
    (0..size).map(|index| FIRST + step * index).fold(String::new(), |mut text, number| {
        writeln!(text, "{}", lines(number)).unwrap();
        text
    })
}

/// The item before this one, or `start`.
fn previous(number: usize, step: usize, start: usize) -> usize {
    if number == FIRST { start } else { number - step }
}

const ONE_RECORD: &str = "#dbg_value(i32 %n, !6, !DIExpression(), !7)\n";
const TRIPLED: &str = "!DIExpression(DW_OP_constu, 3, DW_OP_mul, DW_OP_stack_value)";

fn variable(number: usize, scope: usize) -> String {
    format!("!{number} = !DILocalVariable(name: \"v{number}\", scope: !{scope}, file: !1, line: 1, type: !5)")
}

/// Half of them stand before one instruction, and one in eight is computed.
fn records(size: usize) -> String {
    let record = |n| match n % 8 {
        _ if n > size / 2 => format!("#dbg_value(i32 {n}, !6, !DIExpression(), !7)"),
        0 => format!("#dbg_value(i32 %n, !6, {TRIPLED}, !7)"),
        _ => format!("#dbg_value(i32 %v{n}, !6, !DIExpression(), !7)"),
    };
    // Each is followed by a line, or no debugger could see it.
    kernel(&each(size, 1, |n| format!("%v{n} = add i32 %n, {n}, !dbg !7\n{}", record(n))), 5, "")
}

fn late_records(size: usize) -> String {
    let body = each(size, 1, |n| format!("#dbg_value(i32 %v{n}, !{n}, !DIExpression(), !7)"))
        + &each(size, 1, |n| format!("br label %b{n}\nb{n}:\n%v{n} = add i32 %n, {n}"));
    kernel(&body, 5, &each(size, 1, |n| variable(n, 3)))
}

/// A barrier follows every hundredth block.
fn barriers(size: usize) -> String {
    let body = each(size, 1, |n| {
        let barrier = if n % 100 == 0 { "call spir_func void @_Z7barrierj(i32 1), !dbg !7" } else { "" };
        format!("#dbg_value(i32 %n, !{n}, {TRIPLED}, !7)\nbr label %b{n}\nb{n}:\n{barrier}")
    });
    kernel(&body, 5, &each(size, 1, |n| variable(n, 3)))
}

/// The address of each escapes, and the optimizer has deleted its store.
fn assignments(size: usize) -> String {
    let assign = |n| {
        let record = format!("#dbg_assign(i32 %n, !{n}, !DIExpression(), !{}, ptr %v{n}, !DIExpression(), !7)", n + 1);
        format!("{record}\n%i{n} = ptrtoint ptr %v{n} to i64\ncall spir_func void @_Z7barrierj(i32 1), !dbg !7")
    };
    let body = each(size, 2, |n| format!("%v{n} = alloca i32")) + &each(size, 2, assign);
    kernel(&body, 5, &each(size, 2, |n| format!("{}\n!{} = distinct !DIAssignID()", variable(n, 3), n + 1)))
}

/// A kernel that needs SPIR-V 1.4 or later, whose entry points list globals.
fn listing_kernel(body: &str, rest: &str) -> String {
    let broadcast = "spir_func i32 @_Z31sub_group_non_uniform_broadcastij";
    kernel(
        &format!("%lane = call {broadcast}(i32 %n, i32 %n)\n{body}\n"),
        5,
        &format!("{rest}declare {broadcast}(i32, i32)"),
    )
}

/// Each reaches its global through a function and a table.
fn kernels(size: usize) -> String {
    let each_kernel = each(size, 1, |n| {
        format!(
            "@g{n} = addrspace(1) global i32 0\n@t{n} = addrspace(1) global ptr addrspace(1) @g{n}\n\
             define internal spir_func void @f{n}() {{\n%p = load ptr addrspace(1), ptr addrspace(1) @t{n}\nret void\n}}\n\
             define spir_kernel void @k{n}() {{\ncall spir_func void @f{n}()\nret void\n}}"
        )
    });
    listing_kernel("#dbg_value(ptr addrspace(1) @t10, !6, !DIExpression(DW_OP_deref), !7)", &each_kernel)
}

/// Each holds the address of the one before, and the kernel reads the last.
fn globals(size: usize) -> String {
    let link = |n| format!("@g{n} = addrspace(1) global ptr addrspace(1) @g{}", n - 1);
    let chain = format!("@g{} = addrspace(1) global i32 0\n{}", FIRST - 1, each(size, 1, link));
    listing_kernel(&format!("%p = load ptr addrspace(1), ptr addrspace(1) @g{}", FIRST + size - 1), &chain)
}

fn member(number: usize, scope: usize, ty: usize, offset: usize) -> String {
    format!(
        "!{number} = !DIDerivedType(tag: DW_TAG_member, name: \"m{number}\", scope: !{scope}, baseType: !{ty}, \
         size: 64, offset: {offset})"
    )
}

fn structure(number: usize, bits: usize, members: &str) -> String {
    format!(
        "!{number} = distinct !DICompositeType(tag: DW_TAG_structure_type, name: \"s{number}\", file: !1, \
         size: {bits}, elements: !{{{members}}})"
    )
}

/// A ring of structs, each of which points to the one before.
fn types(size: usize) -> String {
    let last = FIRST + 3 * (size - 1);
    let link = |n| {
        let pointer =
            format!("!DIDerivedType(tag: DW_TAG_pointer_type, baseType: !{}, size: 64)", previous(n, 3, last));
        format!("{}\n{}\n!{} = {pointer}", structure(n, 64, &format!("!{}", n + 1)), member(n + 1, n, n + 2, 0), n + 2)
    };
    kernel("%s = alloca i64\n#dbg_declare(ptr %s, !6, !DIExpression(), !7)\n", last, &each(size, 3, link))
}

fn members(size: usize) -> String {
    let list = each(size, 1, |n| format!("!{n},"));
    let nodes = each(size, 1, |n| member(n, 8, 5, 64 * (n - FIRST)))
        + &structure(8, 64 * size, list.trim_end_matches([',', '\n']));
    kernel("%s = alloca i64\n#dbg_declare(ptr %s, !6, !DIExpression(), !7)\n", 8, &nodes)
}

fn typedefs(size: usize) -> String {
    let typedef =
        |n| format!("!{n} = !DIDerivedType(tag: DW_TAG_typedef, name: \"t{n}\", baseType: !{})", previous(n, 1, 5));
    let uses = each(size, 1, |n| format!("#dbg_value(i32 %n, !{}, !DIExpression(), !7)", n + size));
    let variables = each(size, 1, |n| variable(n + size, 3).replace("type: !5", &format!("type: !{n}")));
    kernel(&uses, 5, &(each(size, 1, typedef) + &variables))
}

/// Each scope has code and a variable.
fn scopes(size: usize) -> String {
    let scope = |n| {
        let block = format!("!{n} = distinct !DILexicalBlock(scope: !{}, file: !1, line: {n})", previous(n, 3, 3));
        format!("{block}\n!{} = !DILocation(line: {n}, scope: !{n})\n{}", n + 1, variable(n + 2, n))
    };
    let code = |n| {
        let location = n + 1;
        format!(
            "%v{n} = add i32 %n, 1, !dbg !{location}\n#dbg_value(i32 %v{n}, !{}, !DIExpression(), !{location})",
            n + 2
        )
    };
    kernel(&each(size, 3, code), 5, &each(size, 3, scope))
}

/// Each call has code.
fn inlined_calls(size: usize) -> String {
    let call = |n| format!("!{n} = distinct !DILocation(line: {n}, scope: !3, inlinedAt: !{})", previous(n, 1, 7));
    let code = |n| format!("%v{n} = add i32 %n, 1, !dbg !{n}\n#dbg_value(i32 %v{n}, !6, !DIExpression(), !{n})");
    kernel(&each(size, 1, code), 5, &each(size, 1, call))
}

/// One that must be computed, and one that every set can say.
fn expression(size: usize) -> String {
    let record =
        |operations: &str, count| ONE_RECORD.replace("()", &format!("({}DW_OP_stack_value)", operations.repeat(count)));
    kernel(&(record("DW_OP_plus_uconst, 1, ", size) + &record("DW_OP_constu, 3, DW_OP_mul, ", size / 2)), 5, "")
}

/// Wide shifts, which take many ids each, and then instructions that each have a new scope and a computed variable.
pub fn ids(shifts: usize, described: usize) -> String {
    let step = |n| {
        let location = 7 + 2 * (n % 2);
        format!("%d{n} = add i32 %n, 1, !dbg !{location}\n#dbg_value(i32 %d{n}, !6, {TRIPLED}, !{location})")
    };
    let code = each(shifts, 1, |n| format!("%p{n} = shl i256 %wide, %wide")) + &each(described, 1, step);
    let nodes = "!8 = distinct !DILexicalBlock(scope: !3, file: !1, line: 2)\n!9 = !DILocation(line: 2, scope: !8)";
    kernel(&format!("%wide = sext i32 %n to i256\n{code}"), 5, nodes)
}
