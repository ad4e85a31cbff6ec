//! The limit on nesting.

use crate::error::Error;
use crate::locale::say;
use crate::settings::MAX_JSON_DEPTH;

pub fn too_deep() -> Error {
    Error::limit(say!(
        "The JSON is nested more than {depth} levels deep, which is the limit. No offset dump needs so many.",
        "JSON 嵌套超过{depth}层的上限。位点导出不会有这么多层。",
        depth = MAX_JSON_DEPTH
    ))
}
