fn main() {
    assert_eq!(user::play(), [3, 0]);
}
