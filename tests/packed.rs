//! `disan report` and `disan check` on objects, archives, programs and libraries.

mod common;

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::process::Command;

use common::sycl::in_oneapi;
use common::{Run, Work, disan, root, text};
use disan::unpack::{Part, Unreadable, unpack};
use pretty_assertions::assert_eq;
use serde_json::Value;

const BY_DISAN: &str = concat!("disan ", env!("CARGO_PKG_VERSION"));

/// Runs a script in a folder with `pairs.cpp`. `$build` is icpx with its flags, and `$disan` is disan.
fn built(script: &str) -> Work {
    let work = Work::new();
    fs::copy(root("testdata/links/pairs.cpp"), work.path("pairs.cpp")).unwrap();
    let mut shell = in_oneapi("bash");
    shell.env("build", "icpx -fsycl -g -O2 -w -fPIC -fsycl-device-code-split=per_kernel");
    shell.env("disan", env!("CARGO_BIN_EXE_disan")).current_dir(work.folder());
    shell.arg("-e").arg(work.write("build.sh", script)).succeed();
    work
}

fn run(work: &Work, line: &str) -> Command {
    let mut command = disan();
    command.current_dir(work.folder()).args(line.split(' '));
    command
}

fn report(work: &Work, files: &str) -> Value {
    serde_json::from_str(&run(work, &format!("report --json --own {files}")).read()).unwrap()
}

/// The extent and the remedy of each variable of the source that is lost before disan.
fn lost_before(report: &Value) -> BTreeMap<&str, [&str; 2]> {
    let variables = report["functions"].as_array().unwrap().iter().flat_map(|it| it["variables"].as_array().unwrap());
    let lost = variables.filter_map(|variable| {
        let name = variable["name"].as_str().filter(|name| ["pair", "tag", "unused", "half"].contains(name))?;
        Some((name, [variable["lost_before"]["extent"].as_str()?, variable["lost_before"]["help"].as_str()?]))
    });
    lost.collect()
}

fn translators(work: &Work, file: &str) -> Vec<String> {
    let listing = run(work, &format!("check --translators {file}")).read();
    let translator = |(index, line): (usize, &str)| {
        let rest = line.strip_prefix(&format!("{file}(image {}): written by ", index + 1)).expect(line);
        rest.split(',').next().unwrap().to_owned()
    };
    listing.lines().enumerate().map(translator).collect()
}

#[test]
fn a_report_reads_each_kind_of_object_and_its_remedies_work() {
    let work = built(
        "$build -c pairs.cpp -o old.o; $build -c pairs.cpp --offload-new-driver -o new.o
         $build -c pairs.cpp -fsycl-targets=spir64,spir64_x86_64 -o two.o
         $build -c pairs.cpp -fsycl-device-obj=spirv -o spirv.o
         $disan cc $build -c pairs.cpp -o prepared.o; $build -c pairs.cpp -fno-sycl-early-optimizations -o early.o
         clang-19 -c -x c /dev/null -o host.o; ar rc all.a old.o host.o new.o; ar rcT thin.a old.o host.o new.o",
    );
    for (files, modules) in [
        ("old.o", &["old.o"][..]),
        ("host.o new.o", &["new.o"]),
        ("two.o", &["two.o", "two.o(image 2)"]),
        ("all.a", &["all.a(old.o)", "all.a(new.o)"]),
        ("thin.a old.o", &["old.o", "new.o"]),
    ] {
        let report = report(&work, files);
        let names: Vec<_> = report["modules"].as_array().unwrap().iter().map(|module| &module["name"]).collect();
        assert_eq!(names, modules);
        assert_eq!(report["debug_set"], "nonsemantic-200");
        let lost = lost_before(&report);
        let advice = |[extent, help]: [&str; 2]| (extent == "whole", help.contains("`disan cc`"));
        let advice: Vec<_> = lost.iter().map(|(&name, &lost)| (name, advice(lost))).collect();
        assert_eq!(advice, [("half", (true, true)), ("pair", (true, true)), ("unused", (true, false))], "{files}");
    }
    let unoptimized = "compiling with `-fno-sycl-early-optimizations` would keep it";
    let left = [("half", ["part", unoptimized]), ("unused", ["whole", unoptimized])];
    assert_eq!(lost_before(&report(&work, "prepared.o")), left.into());
    assert_eq!(lost_before(&report(&work, "early.o")), [].into());

    for (file, error) in [("spirv.o", "is SPIR-V already"), ("host.o", "there is no device code")] {
        let output = run(&work, &format!("report {file}")).attempt();
        assert!(output.status.code() == Some(1) && text(&output.stderr).contains(error), "{output:?}");
    }
    assert_eq!(translators(&work, "spirv.o"), ["llvm-spirv"]);
}

#[test]
fn a_check_finds_each_module_of_a_linked_file_and_its_translator() {
    let work = built(
        "$build -c pairs.cpp -o old.o; $build -c pairs.cpp --offload-new-driver -o new.o; $disan shim shim
         $build old.o --offload-compress -o stock
         $build old.o -B shim -shared --offload-compress -fuse-ld=lld -s -o compressed.so
         $build old.o -B shim -fsycl-link -o device.o
         $disan cc $build new.o --offload-new-driver -o new",
    );
    for file in ["compressed.so", "device.o", "new"] {
        assert_eq!(translators(&work, file), [BY_DISAN; 2]);
        let output = run(&work, &format!("check {file}")).succeed();
        assert_eq!(text(&[output.stdout, output.stderr].concat()), "");
    }
    let compressed = fs::read(work.path("compressed.so")).unwrap();
    assert!(memchr::memmem::find(&compressed, b"\x28\xB5\x2F\xFD").is_some());

    assert_eq!(translators(&work, "stock"), ["llvm-spirv"; 2]);
    let output = run(&work, "check stock").attempt();
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stdout).contains("stock(image 2): error: DebugBuildIdentifier"), "{output:?}");
}

#[test]
fn clangs_containers_and_included_files_are_read() {
    let work = built(&format!(
        "cp {} k.hip; echo 'struct dim3 {{ int x, y, z; }}; int hipConfigureCall(dim3, dim3, long = 0, void * = 0);' >h
         hip='-nogpulib -nogpuinc -fno-hip-new-launch-api -include h -g -O2 -c k.hip'; $disan shim shim
         clang-19 --offload=spirv64 $hip -B shim -o plain.o
         clang-19 --offload=spirv64 $hip -B shim --offload-compress -o compressed.o
         ld -r --allow-multiple-definition plain.o compressed.o plain.o -o three.o
         clang-22 --offload-arch=amdgcnspirv $hip --offload-new-driver -fgpu-rdc -o package.o
         echo 'kernel void k(global int *p) {{ *p = 1; }}' >k.cl; clang-22 --target=spirv64 -c k.cl -o clang.spv
         $disan cc clang-22 --target=spirv64 -g -c k.cl -o disan.spv
         printf '.section .rodata\\n.byte 3,2,35,7,1\\n.incbin \"clang.spv\"\\n.incbin \"disan.spv\"\\n.ascii \"text\"' >k.s
         clang-19 -shared -nostdlib k.s -o included.so",
        root("testdata/hip.hip").display()
    ));
    assert_eq!(translators(&work, "three.o"), [BY_DISAN; 3]);
    assert_eq!(translators(&work, "included.so"), ["LLVM's SPIR-V back end", BY_DISAN]);
    assert!(run(&work, "report package.o").read().contains("  scaled\n"));

    let mut found = Vec::new();
    unpack("included.so".as_ref(), fs::File::open(work.path("included.so")).unwrap(), |part| match part {
        Part::Spirv(image) => found.push(image.bytes.to_vec()),
        other => panic!("{other:?}"),
    });
    assert!(found == ["clang.spv", "disan.spv"].map(|name| fs::read(work.path(name)).unwrap()));

    let mut random = fastrand::Rng::with_seed(1);
    for name in ["three.o", "package.o", "included.so"] {
        let (whole, mut refused) = (fs::read(work.path(name)).unwrap(), 0);
        for _ in 0..1000 {
            let mut bytes = whole.clone();
            (0..whole.len() / 200).for_each(|_| bytes[random.usize(..whole.len())] = random.u8(..));
            refused += usize::from(parts(&bytes).is_err());
        }
        assert!(refused > 0, "{name}");
    }
}

/// The sizes of the modules in a file.
fn parts(bytes: &[u8]) -> Result<Vec<usize>, Unreadable> {
    let (mut sizes, mut outcome) = (Vec::new(), Ok(()));
    unpack("file".as_ref(), Cursor::new(bytes), |part| match part {
        Part::Llvm(image) | Part::Spirv(image) => sizes.push(image.bytes.len()),
        Part::Unreadable(_, error) => outcome = Err(error),
        Part::Member(_) | Part::PassedOver(..) => {}
    });
    outcome.map(|()| sizes)
}

/// A compressed bundle of this version, with zlib.
fn compressed(version: u8, content: &[u8]) -> Vec<u8> {
    let sizes_and_hash = vec![0; 8 + (2 << version)];
    let header = [&b"CCOB"[..], &[version, 0, 0, 0], &sizes_and_hash].concat();
    let mut encoder = flate2::write::ZlibEncoder::new(header, flate2::Compression::fast());
    encoder.write_all(content).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_version_of_a_container_is_read_within_limits() {
    const MODULE: &[u8] = b"\x03\x02\x23\x07more";
    for version in 1..=3 {
        let bundle = compressed(version, MODULE);
        assert_eq!(parts(&[&bundle[..], &[0; 3], &bundle].concat()).unwrap(), [8, 8]);
        assert!(matches!(parts(&bundle[..bundle.len() - 9]), Err(Unreadable::Container)));
    }
    assert!(matches!(parts(&compressed(4, MODULE)), Err(Unreadable::Version(_))));

    let entries = [0, 0, 0, 112, 8, 0, 0, 0, 112, 4];
    let fields = [120_u64, 32, 2].into_iter().chain(entries).flat_map(u64::to_le_bytes);
    let package = [b"\x10\xFF\x10\xAD\x02\0\0\0", &fields.collect::<Vec<_>>()[..], MODULE].concat();
    assert_eq!(parts(&package).unwrap(), [8, 4]);

    let nested = (0..20).fold(MODULE.to_vec(), |inner, _| compressed(3, &inner));
    assert!(matches!(parts(&nested), Err(Unreadable::Container)));
    let zeros = compressed(3, &compressed(3, &vec![0; 1 << 20]).repeat(100));
    assert!(matches!(parts(&zeros), Err(Unreadable::TooLarge)));
}
