//! Lists of customers and their dues.

use roshid_spreadsheets::CustomerRow;

use crate::*;

fn parse_customers(file: &str) -> ParseResult<CustomerRow> {
    Sheet::read(file.as_bytes()).unwrap().parse_customers(&ImportOptions::default(), &build_taka())
}

#[test]
fn phones_keep_or_regain_their_zero_and_dues_their_sign() {
    let rows =
        parse_customers("নাম,মোবাইল,বাকি\nকরিম,01712345678,\"৳১,২৫০\"\nRahima,1812345678,(200)\nSumi,+8801912345678,\n")
            .rows;
    let summary: Vec<_> = rows.into_iter().map(|customer| (customer.phone, customer.due)).collect();
    let expected = [("01712345678", Some(125_000)), ("01812345678", Some(-20_000)), ("+8801912345678", None)];
    assert_eq!(summary, expected.map(|(phone, due)| (to_text(phone), due.map(Money))));
}

#[test]
fn split_names_and_addresses_are_joined() {
    let header = "First Name,Last Name,Phone Number,Street Address 1,City,Square Customer ID";
    let rows = parse_customers(&format!("{header}\nKarim,Mia,,House 5,Dhaka,A\n,,01712345678,,,B\n")).rows;
    assert_eq!((&rows[0].name, &rows[0].address), (&to_text("Karim Mia"), &to_text("House 5, Dhaka")));
    assert_eq!(rows[1].name, to_text("01712345678"));
}

#[test]
fn a_duplicate_or_missing_name_is_reported() {
    let review = parse_customers("name,phone,due\nKarim,,10\nKarim,017,20\nkarim,,30\n,018,40\n").review;
    let problems: Vec<_> = review.problems.iter().map(|problem| (problem.row, problem.code)).collect();
    assert_eq!(problems, [(4, ProblemCode::RepeatedName), (5, ProblemCode::NameMissing)]);
}
