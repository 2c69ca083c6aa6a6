//! Every address, and what stands in front of them all.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{Method, Uri};
use axum::middleware::from_fn_with_state;
use axum::routing::{get, post};
use tower_http::set_header::SetResponseHeaderLayer;

use super::assets;
use super::calls::{self, Desk};
use super::guard::{self, Guard};
use super::problem::Problem;
use crate::api::Call;

const ALWAYS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, concat!(env!("APP_POLICY"), "; frame-ancestors 'none'")),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-cache"),
    (header::VARY, "Origin"),
];

pub(super) fn router(guard: Guard, desk: Desk) -> Router {
    let only = |method: Method| move || async { Problem::Method(method) };
    let mut router = Router::new().route("/api/status", get(calls::status).fallback(only(Method::GET)));
    for &call in Call::all().iter().filter(|call| call.name() != "status") {
        let answer = move |State(desk): State<Arc<Desk>>, request: Request| desk.answer(call, request);
        router = router.route(&format!("/api/{}", call.name()), post(answer).fallback(only(Method::POST)));
    }
    for (address, kind, bytes) in assets::all() {
        let file = move || async move { ([(header::CONTENT_TYPE, kind)], bytes) };
        router = router.route(&address, get(file).fallback(only(Method::GET)));
    }
    let router = router
        .fallback(|uri: Uri| async move { Problem::NotFound(uri.path().into()) })
        .with_state(Arc::new(desk))
        .layer(guard.cors())
        .layer(from_fn_with_state(Arc::new(guard), guard::check));
    ALWAYS.into_iter().fold(router, |router, (name, value)| {
        router.layer(SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value)))
    })
}
