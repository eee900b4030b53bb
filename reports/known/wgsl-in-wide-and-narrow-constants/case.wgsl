// verdict: accepted
const LOW_WORD = u32(5li);
