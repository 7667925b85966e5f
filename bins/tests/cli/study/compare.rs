//! `playlab study compare`.

use super::{Lab, ends};

#[test]
fn a_table_with_tasks_is_paired_unless_that_is_switched_off() {
    let lab = Lab::new("");
    let rows = (1..=6).map(|task| format!("new;T{task};{task},5\r\nold;t{task};{task}\r\n"));
    lab.write("scores.csv", &format!("Arm;Task;Score\r\n{}", rows.collect::<String>()));
    let (table, _) = ends(0, &mut lab.study(&["compare", "scores.csv"]));
    assert!(table.contains("0.031") && table.contains("6 higher, 0 lower"), "{table}");
    let (table, _) = ends(0, &mut lab.study(&["compare", "scores.csv", "--unpaired"]));
    assert!(table.contains("0.70") && !table.contains("tasks"), "{table}");
}
