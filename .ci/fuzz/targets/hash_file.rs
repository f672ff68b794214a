//! A hash file that loads can be searched with, whatever its entries say.
#![no_main]

use ravelin::internals::{
    Request, Searcher, Signals, TableReader, TranspositionTable, on_search_stack, write_table,
};
use ravelin::{Game, Limits};
use std::sync::{Arc, LazyLock, Mutex};

const HEADER: usize = 48;

static EMPTY_FILE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut file = Vec::new();
    write_table(&TranspositionTable::new(1).unwrap(), Default::default(), &mut file).unwrap();
    file
});

static SEARCHER: LazyLock<Mutex<Searcher>> = LazyLock::new(|| Mutex::new(Searcher::new()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&mode, bytes)) = bytes.split_first() else { return };
    let mut file = bytes.to_vec();
    if matches!(mode, b'+' | b'*') && !bytes.is_empty() {
        // No fuzzer guesses a length and a checksum, so the input is repeated to fill a table.
        file = [&EMPTY_FILE[..HEADER], &bytes.repeat(EMPTY_FILE.len() / bytes.len())].concat();
        file.truncate(EMPTY_FILE.len() - 4);
        file.extend(crc32fast::hash(&file).to_le_bytes());
    }
    let Ok(reader) = TableReader::new(&file[..], file.len() as u64) else { return };
    let table = TranspositionTable::new(if mode == b'*' { 2 } else { 1 }).unwrap();
    let Ok(()) = reader.fill(&table) else { return };
    let search = || {
        let mut searcher = SEARCHER.lock().unwrap();
        searcher.clear();
        searcher.set_table(table);
        let limits = Limits::new().nodes(200);
        let request = Request::new(Game::default(), limits);
        searcher.search(request, &Arc::new(Signals::new(false)), &mut |_| {})
    };
    let found = on_search_stack(search);
    let mut game = Game::default();
    for &mv in &found.unwrap().lines[0].moves {
        game.play(mv).expect("every move of the line is legal");
    }
});
