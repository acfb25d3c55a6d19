//! The macros that declare commands.

/// Declares one feature's commands. Each has a name, arguments, a reply, and a body over one of: the `app`, the data
/// directory's `tills`, the current `till`, or `_nothing`.
macro_rules! commands {
    ($($(#[$doc:meta])* $name:ident($($arg:ident: $type:ty),* $(,)?) -> $reply:ty = |$receiver:ident| $body:expr;)*) => {
        pub(super) const NAMES: &[&str] = &[$(stringify!($name)),*];

        /// `None` if `name` is another feature's.
        pub(super) fn start_command<'a>(
            app: &'a $crate::app::App,
            name: &str,
            args: &'a serde_json::value::RawValue,
        ) -> Option<$crate::commands::macros::RunningCommand<'a>> {
            match name {
                $(stringify!($name) => Some(Box::pin(async move {
                    #[derive(serde::Deserialize)]
                    #[serde(deny_unknown_fields)]
                    struct Args { $($arg: $type),* }

                    let Args { $($arg),* } = serde_json::from_str(args.get())?;
                    let $receiver = $crate::commands::macros::get_receiver!(app, $receiver);
                    let reply: $reply = $body;
                    Ok(serde_json::value::to_raw_value(&reply)?)
                })),)*
                _ => None,
            }
        }

        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[ts(tag = "command", content = "args")]
        #[expect(dead_code, non_camel_case_types)]
        pub(super) enum Command {
            $(#[ts(optional_fields = nullable)] $name { $($arg: $type),* },)*
        }

        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[expect(dead_code)]
        pub(super) struct Replies {
            $($(#[$doc])* $name: $reply,)*
        }
    };
}

macro_rules! get_receiver {
    ($app:ident, app) => {
        $app
    };
    ($app:ident, tills) => {
        &$app.get_data().await?.tills
    };
    ($app:ident, till) => {
        &*$app.get_till().await?
    };
    ($app:ident, _nothing) => {
        ()
    };
}

/// Joins the modules that use `commands!`.
macro_rules! command_groups {
    ($($group:ident),*) => {
        fn start_command<'a>(app: &'a App, name: &str, args: &'a RawValue) -> Option<macros::RunningCommand<'a>> {
            None$(.or_else(|| $group::start_command(app, name, args)))*
        }

        pub fn list_command_names() -> Vec<&'static str> {
            [$($group::NAMES),*].concat()
        }

        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[ts(untagged)]
        #[expect(dead_code, non_camel_case_types, private_interfaces)]
        pub(crate) enum Command {
            $($group(#[ts(inline)] $group::Command),)*
        }

        /// What each command returns.
        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[expect(dead_code)]
        pub(crate) struct Replies {
            $(#[ts(flatten)] $group: $group::Replies,)*
        }
    };
}

pub(super) use {command_groups, commands, get_receiver};

pub(super) type RunningCommand<'a> =
    futures_util::future::BoxFuture<'a, roshid_domain::Result<Box<serde_json::value::RawValue>>>;
