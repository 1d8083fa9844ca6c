import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('library', '0003_clocks_masking_and_stages'),
    ]

    operations = [
        migrations.CreateModel(
            name='WrittenLines',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('path', models.TextField()),
                ('blob', models.CharField(max_length=64)),
                ('calls', models.JSONField(help_text="Each line's number, its call's id, and when that ended.")),
                ('hour', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='written_lines', to='library.hour')),
            ],
        ),
    ]
