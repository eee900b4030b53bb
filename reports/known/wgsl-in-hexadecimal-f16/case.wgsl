// verdict: accepted
enable f16;
const THREE = 0x1.8p1h;
