//! How time and memory grow, from a tenth of each large input to all of it.

#[path = "../tests/common/mod.rs"]
mod common;
mod measure;

use common::{Work, disan, large};

fn main() {
    let work = Work::new();
    println!("| Input | Size | Command | Time, ms | Growth | Peak, MiB | Growth |\n|---|--:|---|--:|--:|--:|--:|");
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    for shape in large::ALL.into_iter().filter(|shape| wanted.iter().all(|part| shape.name.contains(part))) {
        let inputs = [shape.size / 10, shape.size].map(|size| work.write(&format!("{size}.ll"), (shape.module)(size)));
        for command in ["convert", "sanitize"] {
            let [tenth, whole] = inputs
                .each_ref()
                .map(|input| measure::cost(disan().arg(command).arg(input).arg("-o").arg(work.path("out")), &work));
            println!(
                "| {} | {} | {command} | {} | {:.1}x | {} | {:.1}x |",
                shape.name,
                shape.size,
                whole.time.as_millis(),
                whole.time.div_duration_f64(tenth.time),
                whole.peak_bytes >> 20,
                whole.peak_bytes as f64 / tenth.peak_bytes as f64
            );
        }
    }
}
