//! Flags that are handed to the library under their own names. It checks their values.

/// Pairs of a flag's name and its value.
pub type Options = Vec<(String, String)>;

/// Declares a struct of flags under their headings. `$allows` is clap's setting for values that start with a hyphen.
macro_rules! options {
    ($name:ident $allows:ident $($heading:literal { $($field:ident: $holder:ident $value:literal $help:literal)* })*) => {
        #[derive(clap::Args)]
        pub struct $name {$($(
            #[arg(long, value_name = $value, help = $help, help_heading = $heading, $allows = true)]
            $field: $holder<String>,
        )*)*}

        impl $name {
            fn given(&self) -> super::options::Options {
                let mut given = Vec::new();
                $($(given.extend(self.$field.iter().map(|value| (stringify!($field).replace('_', "-"), value.clone())));)*)*
                given
            }
        }
    };
}
pub(super) use options;
