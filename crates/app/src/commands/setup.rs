//! Starting or joining a shop, and its other tills.

use roshid_domain::TillId;
use roshid_domain::country::{COUNTRIES, Country};
use roshid_protocol::Invitation;
use roshid_till::enrollment;

use super::macros::commands;
use crate::discovery::{self, MainComputer};
use crate::session::{self, Session};
use crate::{setup, startup};

commands! {
    get_session() -> Session = |app| session::get_session(app).await?;
    list_countries() -> Vec<Country> = |_nothing| COUNTRIES.to_vec();
    /// Returns the recovery code, which cannot be shown again. The session is open before it answers.
    start_shop(name: String, country: String, owner: String, pin: String) -> String = |app|
        setup::start_shop(app, &name, &country, &owner, &pin).await?;
    /// Also "Change server". The settings and catalogue follow in the background.
    sign_in(address: String, login: String, password: String) -> () = |app|
        setup::sign_in(app, &address, &login, &password).await?;
    sign_out() -> () = |tills| enrollment::sign_out(tills).await?;
    /// Listens for about two seconds.
    discover_main_computers() -> Vec<MainComputer> = |app| discovery::discover_main_computers(&app.options).await;
    /// With no address, the main computer is sought on the network.
    pair_till(address: Option<String>, code: String) -> () = |app| setup::pair_till(app, address, &code).await?;
    /// Points a paired till at its main computer's new address.
    set_server_address(address: String) -> () = |tills| enrollment::set_server_address(tills, &address).await?;
    /// "Sign in" for a shop on a main computer: cures `SIGNED_OUT` and `OWNER_REQUIRED` there.
    authorize_till(recovery_code: String) -> () = |app| setup::authorize_till(app, &recovery_code).await?;
    /// Makes this the main computer. The other tills must then pair with it.
    take_over(recovery_code: String) -> () = |app| setup::take_over(app, &recovery_code).await?;
    /// Moves the shop to a hosted server, whose account has no shop yet or an unused one.
    move_shop(address: String, login: String, password: String) -> () = |app|
        setup::move_shop(app, &address, &login, &password).await?;
    set_sharing(on: bool) -> () = |app| setup::set_sharing(app, on).await?;
    /// A pairing code. `owner` lets the till that joins change staff and settings. Turns sharing on.
    create_invitation(owner: bool) -> Invitation = |app| setup::create_invitation(app, owner).await?;
    revoke_till(id: TillId) -> () = |till| enrollment::revoke_till(till, id).await?;
    /// Tries again to open data that could not be opened.
    reopen_data() -> () = |app| startup::retry_opening(app).await?;
}
