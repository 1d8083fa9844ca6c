import "../features/masking/review";
