fn main() {
    let args: Vec<String> = std::env::args().collect();
    let route = naga_parity_protocol::Route::ALL.into_iter().find(|r| r.name() == args[2]).unwrap();
    naga_parity_workers::serve(route, args.get(4).map(String::as_str)).unwrap();
}
