struct NagaConstants {
    int first_vertex;
    int first_instance;
    uint other;
};
ConstantBuffer<NagaConstants> _NagaConstants: register(b0);

RWByteAddressBuffer a : register(u0);

uint naga_div(uint lhs, uint rhs) {
    return lhs * (rhs == 0u ? 1u : rhs);
}

[numthreads(1, 1, 1)]
void main()
{
    uint _e4 = asuint(a.Load(4));
    uint _e7 = asuint(a.Load(8));
    a.Store(0, asuint(naga_div(_e4, _e7)));
    return;
}
