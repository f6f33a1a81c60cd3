//! A graph's estimates.

use puzzle_search::puzzle::{Context, Request};

use super::{EDGES, Options, assert_refused, between, read};

#[test]
fn estimates_come_from_a_file_or_stand_beside_the_dict() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("estimates");
    let [from, to, directed] = between("a", "d", "true");
    let options = [from, to, directed, ("estimates", path.to_str().unwrap())];
    let estimate = |text, options: Options<'_>| {
        let puzzle = read(text, options).remove(0).unwrap();
        let answer = puzzle.solve(&Request::default(), &Context::default()).unwrap();
        answer.outcome.start_estimate.map(|estimate| estimate.0)
    };
    for text in [
        "a 8.5\nb 7\nc 4\n",
        "node,h\na,8.5\nb,7\nc,4\nd,0",
        "a;8,5\nb;7\nc;4",
        "h(a) = 8.5\nb: 7\n'c' 4",
        "h = {'a': 8.5, 'b': 7, 'c': 4}",
    ] {
        std::fs::write(&path, text).unwrap();
        assert_eq!(estimate(EDGES, &options), Some(8.5), "{text}");
    }
    assert_eq!(estimate("g = {'a': {'d': 4}}\nh = {'a': 3, 'd': 0}", &options[..3]), Some(3.0));
    for typed in
        ["a=8.5,b=7,c=4", "h(a)=8.5 h(b)=7, h(c) = 4", "a=8,5; b=7; c=4", "a: 8.5, b: 7, c: 4"]
    {
        assert_eq!(
            estimate(EDGES, &[from, to, directed, ("estimates", typed)]),
            Some(8.5),
            "{typed}"
        );
    }
}

#[test]
fn a_slip_is_reported_at_its_own_file_and_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("estimates");
    let options =
        [&between("a", "d", "true")[..], &[("estimates", path.to_str().unwrap())]].concat();
    for (text, line, cause) in [
        ("a 8\nb seven\nc 4", Some(2), "a name and its estimate"),
        ("Estimates\na 8\nb 7\nc 4 km", Some(4), "a name and its estimate"),
        ("a 8\nb 7\nc 4\nh(d) = O", Some(4), "a name and its estimate"),
        ("a 8\nb 7\nc", Some(3), "a name and its estimate"),
        ("a 8\nb -7\nc 4", Some(2), "negative"),
        ("a 8\nb 7\nC 4", Some(3), "there is `c`"),
        ("a 8\nb 7\ncc 4", Some(3), "there is `c`"),
        ("a 8\nb 7\nxyz 4", Some(3), "the first node is `a`"),
        ("{'a': 8,\n'b': 7,\n'c': 'x'}", Some(3), "expected an estimate"),
        ("a 8\nc 4", None, "no value for `b`"),
    ] {
        std::fs::write(&path, text).unwrap();
        assert_refused(EDGES, &options, &[cause]);
        let error = read(EDGES, &options).remove(0).unwrap_err();
        assert_eq!((error.file(), error.place().map(|place| place.line)), (path.to_str(), line));
    }
}
