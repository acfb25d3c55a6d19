//! One seed of the simulation, run twice. scripts/prove runs more seeds.

use roshid_tests::simulation::{RunConfig, run_simulation};

#[tokio::test]
async fn a_simulation_run_keeps_every_invariant_and_is_deterministic() {
    let run_once = async || {
        let directory = tempfile::tempdir().unwrap();
        run_simulation(RunConfig { seed: 1, max_burst_size: 2, mutation: None }, directory.path()).await.unwrap()
    };
    let (first, second) = tokio::join!(run_once(), run_once());
    assert_eq!(first, second);
    for event_name in
        ["sales", "refunds", "crashes", "responses forged", "tills restored", "bad pages", "changed records"]
    {
        assert!(first.event_counts.get_count(event_name) > 0, "there were no {event_name}");
    }
}
