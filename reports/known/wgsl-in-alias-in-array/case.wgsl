// verdict: accepted
alias Word = u32;

fn f() {
    let words: array<Word, 2> = array<u32, 2>();
}
