// verdict: refused, an attribute stands where it applies (@id(1) const c = 1;)
@id(1) const c = 1;
