//! Discovering the main computer by mDNS, across two network namespaces.

use std::net::Ipv4Addr;
use std::process::Stdio;

use roshid_tests::programs::{build_wrapped_cli_command, run_for_stdout, write_order_file};

use super::{run_in_namespaces, run_shell};
use crate::computer::Computer;

#[tokio::test]
#[ignore = "needs unshare to create user, network and mount namespaces"]
async fn a_till_discovers_the_main_computer_by_mdns_and_again_after_its_address_changes() {
    run_in_namespaces(async {
        run_shell(
            "mount -t tmpfs none /run
         ip netns add counter
         ip link add main type veth peer second netns counter
         ip address add 192.0.2.1/24 dev main
         ip link set main up
         ip -n counter address add 192.0.2.2/24 dev second
         ip -n counter link set second up
         ip -n counter link set lo up",
        )
        .await;
        let main = Computer::with_address(Ipv4Addr::UNSPECIFIED).await;
        let data_directory = tempfile::tempdir().unwrap();
        let build_second_till_command = |arguments: &[&str]| {
            build_wrapped_cli_command(&["ip", "netns", "exec", "counter"], data_directory.path(), arguments)
        };
        main.start_shop().await;
        let code = main.create_pairing_code().await;
        // Each attempt listens only briefly, and may miss the response on a loaded machine.
        let try_pairing = async || build_second_till_command(&["pair", &code]).output().await.unwrap().status.success();
        roshid_tests::wait_until("the second till pairs", try_pairing).await;

        run_shell("ip address flush dev main; ip address add 192.0.2.77/24 dev main").await;
        let order_file = write_order_file(2);
        run_for_stdout(build_second_till_command(&["sell"]).arg(&order_file)).await;
        let _serve_process = build_second_till_command(&["serve"]).stdout(Stdio::null()).spawn().unwrap();
        main.wait_for_sales(2).await;
    })
    .await;
}
